package web_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/go-rod/rod/lib/input"

	"gridbook/internal/dev/testenv"
)

// agree says yes to the page's question.
func (s student) agree() {
	s.t.Helper()
	s.click(".gbl-question [name=agree]")
	s.lacks(".gbl-question")
}

// version opens the list of earlier versions, and returns a selector for the latest that has some text.
func (s student) version(text string) string {
	s.t.Helper()
	s.click("[name=handin]")
	if s.Run(`() => document.querySelector(".gbl-versions").open`) != "true" {
		s.click(".gbl-versions > summary")
	}
	row := s.Until(`(text) => 1 + [...document.querySelectorAll(".gbl-versions pre")]
		.findIndex((pre) => pre.textContent.includes(text))`, text)
	return fmt.Sprintf(".gbl-versions li:nth-child(%s) ", row)
}

func (s student) bringBack(text string) {
	s.t.Helper()
	s.click(s.version(text) + "[name=restore]")
	s.keys(input.Escape)
}

func (s student) fillStorage() {
	s.t.Helper()
	s.Run(`() => {
		for (let size = 1 << 22, i = 0; size > 0; i++) {
			try { localStorage["filler" + i] = "x".repeat(size) } catch { size >>= 1 }
		}
	}`)
}

// warnsOnLeaving reports whether the page would have the browser ask before it is closed.
func (s student) warnsOnLeaving() bool {
	return s.Run(`() => !dispatchEvent(new Event("beforeunload", {cancelable: true}))`) == "true"
}

func openTwice(s student, page string) {
	s.rewrite("twice", "// Monday")
	monday := s.handIn("Ana")
	s.rewrite("twice", "// Tuesday")
	tuesday := s.handIn("Ana")
	s.forget()
	own := s.works()

	s.openFile(monday)
	s.sees(".gbl-question", "work that is in no file")
	s.Axe()
	s.click(".gbl-question [name=cancel]")
	s.lacks(".gbl-question")
	s.hasWork(own)

	// Only the first Open has anything to ask.
	s.openFile(monday)
	s.agree()
	s.code("twice", "// Monday")
	s.reload()
	s.openFile(tuesday)
	s.code("twice", "// Tuesday")

	// Undo ends with the next change, in any tab.
	s.has("[data-topic=undo]")
	other := open(s.t, s.b, page)
	other.Allow("ERR_FILE_NOT_FOUND")
	other.rewrite("hello", "// since Open")
	s.MustActivate()
	s.lacks("[data-topic=undo]")

	s.reload()
	s.bringBack(essay)
	s.hasWork(own)
	s.code("twice", "YOUR CODE HERE")
	other.MustActivate()
	other.hasWork(own)
	other.bringBack("// since Open")
	other.code("twice", "// Tuesday")
	other.code("hello", "// since Open")

	// Of the versions that are in a file, only the latest stay.
	s.MustActivate()
	for i := range 13 {
		text := fmt.Sprintf("// day %d.", i)
		s.openFile(write(s.t, monday+fmt.Sprint(i), strings.Replace(read(s.t, monday), "// Monday", text, 1)))
		if i == 0 {
			s.agree()
		}
		s.code("twice", text)
	}
	s.click(s.version(essay) + "summary")
	s.sees(".gbl-versions > summary", "(12)")
	s.Axe()
	s.keys(input.Escape)
	s.bringBack(essay)
	s.hasWork(own)
}

func takingBack(s student, _ string) {
	own := s.works()
	s.focus("isPrime")
	s.click(in("isPrime", "[name=reset]"))
	s.click(".gbl-written-tools button")
	s.focus(own)
	s.click(in(own, "[name=delete]"))
	s.reload()
	s.code("isPrime", "YOUR CODE HERE")
	s.lacks(".gbl-own")
	s.focus("isPrime")
	s.click(in("isPrime", "[name=undo]"))
	s.sees(".gbl-written-tools button", "Undo reset")
	s.click(".gbl-written-tools button")
	s.bringBack("// my own")
	s.reload()
	s.hasWork(own)
	s.has(".gbl-versions[hidden]")

	// A second Reset does not push out the first, and what comes back does not wipe what came since.
	s.focus("isPrime")
	s.click(in("isPrime", "[name=reset]"))
	s.rewrite("isPrime", "// second try")
	s.click(in("isPrime", "[name=reset]"))
	s.rewrite("isPrime", "// third try")
	s.click(in("isPrime", "[name=undo]"))
	s.rewrite("isPrime", "// fourth try")
	s.click(".gbl-written-tools button")
	s.click(".gbl-written textarea")
	s.types("new words")
	s.reload()
	for _, code := range []string{"// second try", "// third try", "// fourth try", myPrime} {
		s.bringBack(code)
		s.code("isPrime", code)
	}
	s.bringBack(essay)
	s.hasWork(own)

	s.click(s.version("new words") + "[name=discard]")
	s.sees(".gbl-versions > summary", "(4)")
	s.agree()
	s.sees(".gbl-versions > summary", "(3)")
}

// clicksWhenFull takes work away when there is no room to store it as an earlier version.
func clicksWhenFull(s student, page string) {
	s.rewrite("twice", "// small")
	file := s.handIn("Ana")
	s.forget()
	own := s.works()
	s.fillStorage()
	s.focus("isPrime")
	s.click(in("isPrime", "[name=reset]"))
	s.sees(".gbl-notices", "not saving your work")
	s.click(".gbl-written-tools button")
	s.focus(own)
	s.click(in(own, "[name=delete]"))
	s.openFile(file)
	s.sees(".gbl-question", "until you leave the page")
	s.agree()
	s.code("twice", "// small")
	if !s.warnsOnLeaving() {
		s.t.Error("the page would close without a word")
	}

	// A new tab has what a reload would have.
	other := open(s.t, s.b, page)
	other.Allow("ERR_FILE_NOT_FOUND")
	other.hasWork(own)
	other.Run(`() => localStorage.removeItem("filler0")`)
	s.MustActivate()
	s.bringBack(myPrime)
	s.lacks("[data-topic=storage]")
	s.reload()
	s.code("isPrime", myPrime)
	s.bringBack(essay)
	s.sees(".gbl-written textarea", essay)
}

func reminders(s student, _ string) {
	s.Run(`() => {
		const { setTimeout } = window;
		window.asked = 0;
		navigator.storage.persist = async () => ++window.asked < 0;
		// Ten minutes pass when the test says so.
		window.setTimeout = (f, delay, ...args) => {
			if (delay === 600000) window.wait = () => f(...args);
			return setTimeout(f, delay, ...args);
		};
	}`)
	s.lacks("[data-due]")
	s.click(".gbl-written textarea")
	s.types("abc")
	s.has("[name=handin][data-due]")
	if got := s.Run(`() => window.asked`); got != "1" {
		s.t.Errorf("the page has asked %s times for its storage to be kept", got)
	}
	s.lacks("[data-topic=reminder]")
	s.Run(`() => window.wait()`)
	s.sees("[data-topic=reminder]", "only in this browser")

	s.reload()
	s.click("[data-topic=reminder] [name=act]")
	s.sees(".gbl-dialog[open]", "in no file")
	s.download("dialog [name=save]", "*.ipynb")
	s.reload()
	s.lacks("[data-due], [data-topic=reminder]")
	s.click(".gbl-written textarea")
	s.types("d")
	s.has("[data-due]")
}

// foreignNotebooks opens files that no page has saved, of which only Go can tell the lesson.
func foreignNotebooks(s student) {
	mine := s.handIn("Ana")
	// rewritten returns the hand-in without what the page has noted in it, and with each cell changed.
	rewritten := func(name string, change func(i int, cell map[string]any)) string {
		var nb struct{ Cells []map[string]any }
		testenv.Must(s.t, json.Unmarshal([]byte(read(s.t, mine)), &nb))
		for i, cell := range nb.Cells {
			cell["metadata"] = struct{}{}
			change(i, cell)
		}
		data, err := json.Marshal(map[string]any{
			"nbformat": 4, "nbformat_minor": 4, "metadata": struct{}{}, "cells": nb.Cells,
		})
		testenv.Must(s.t, err)
		return write(s.t, filepath.Join(s.t.TempDir(), name), string(data))
	}

	s.openFile(rewritten("rivers.ipynb", func(i int, cell map[string]any) {
		cell["source"] = fmt.Sprintf("var river%d = \"Danube\"", i)
	}))
	s.sees("dialog .gbl-message", "rivers.ipynb cannot be opened: it is not a notebook of this lesson")
	s.keys(input.Escape)

	const answer = "func twice(n int) int { return n * 2 } // with no id"
	s.openFile(rewritten("old.ipynb", func(_ int, cell map[string]any) {
		if cell["id"] == "twice" {
			cell["source"] = answer
		}
		delete(cell, "id")
	}))
	s.sees(".gbl-notices", "The page now has the work in old.ipynb")
	s.code("twice", answer)
	s.click("[data-topic=undo] [name=act]")
}
