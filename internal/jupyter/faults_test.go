//go:build unix

package jupyter_test

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/notebook/ipynb"
)

// withChild starts a child that ignores polite signals, prints its number, and waits.
const withChild = `%%
child := exec.Command("sh", "-c", "trap '' INT TERM; echo $$; exec sleep 600")
child.Stdout = os.Stdout
child.Run()`

func TestInterruptStopsACellAndKeepsDeclarations(t *testing.T) {
	// A process in the kernel's own group, which an interrupt must leave alone.
	bystander := exec.Command("sleep", "600")
	bystander.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	check(t, bystander.Start())
	sameGroup := &syscall.SysProcAttr{Setpgid: true, Pgid: bystander.Process.Pid}
	k := start(t, func(k *kernel) { k.cmd.SysProcAttr = sameGroup })
	k.expect("const kept = 42", "")

	byMessage := func() { k.control.ask("interrupt_request", object{}) }
	bySignal := func() { check(t, k.cmd.Process.Signal(syscall.SIGINT)) }
	for _, c := range []struct {
		name, code string
		interrupt  func()
	}{
		{"an endless loop", "%%\nfmt.Println(os.Getpid())\nfor {}", byMessage},
		{"an endless loop, by SIGINT", "%%\nfmt.Println(os.Getpid())\nfor {}", bySignal},
		{"a read from stdin", "%%\nfmt.Println(os.Getpid())\nvar s string\nfmt.Scan(&s)", byMessage},
		{"a program that ignores signals",
			"%%\nsignal.Ignore()\nfmt.Println(os.Getpid())\ntime.Sleep(time.Hour)", byMessage},
		{"a program with children", withChild, byMessage},
		{"a shell command", "!sleep 600 & echo $!; wait", byMessage},
	} {
		id := k.submit(c.code)
		pid, err := strconv.Atoi(strings.TrimSpace(k.awaitOutput(id)))
		check(t, err)
		began := time.Now()
		c.interrupt()
		r := k.result(id)
		t.Logf("%s stopped in %v", c.name, time.Since(began).Round(time.Millisecond))
		if r.reply.text("status") != "error" ||
			!strings.Contains(strings.ToLower(r.reply.text("evalue")), "interrupted") {
			t.Errorf("%s: got %v", c.name, r.reply.content)
		}
		if !ends(pid) {
			t.Errorf("%s: its process lives on", c.name)
		}
		k.expect("%%\nfmt.Print(kept)", "42")
	}

	check(t, bystander.Process.Signal(syscall.SIGUSR1))
	_ = bystander.Wait()
	if got := bystander.ProcessState.Sys().(syscall.WaitStatus).Signal(); got != syscall.SIGUSR1 {
		t.Errorf("a bystander got the signal %q", got)
	}
}

// ends reports whether a process is soon gone, or a zombie.
func ends(pid int) bool {
	for deadline := time.Now().Add(10 * time.Second); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
		if syscall.Kill(pid, 0) != nil || strings.Contains(string(stat), ") Z ") {
			return true
		}
	}
	return false
}

func TestEndlessOutputIsCutOffInBoundedMemory(t *testing.T) {
	k := start(t)
	for name, loop := range map[string]string{
		"lines":    `fmt.Println("again and again and again")`,
		"one line": `os.Stderr.Write(make([]byte, 1<<16))`,
		"displays": `display.HTML(strings.Repeat("x", 4<<20))`,
	} {
		id := k.submit("%%\nfor {\n" + loop + "\n}")
		for notice := false; !notice; {
			m := k.iopub.receive()
			notice = m.parent == id && strings.Contains(m.text("text")+m.text("evalue"), "cut off")
			if m.parent == id && m.text("execution_state") == "idle" {
				t.Fatalf("%s: the cell ended with no notice", name)
			}
		}
		time.Sleep(500 * time.Millisecond) // for memory to grow, if it would
		k.control.ask("interrupt_request", object{})
		if rest := k.result(id); len(rest.printed()) > 1<<20 {
			t.Errorf("%s: %d more bytes came after the notice", name, len(rest.printed()))
		}
	}
	huge := k.run("%%\ndisplay.HTML(strings.Repeat(\"x\", 300<<20))")
	if r := huge; strings.Contains(outline(r.published), "display_data") || !strings.Contains(r.printed(), "20 MB") {
		t.Errorf("a display of 300 MB gave %s: %.200q", outline(r.published), r.printed())
	}
	k.expect(hello, "hello\n")

	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", k.cmd.Process.Pid))
	if err != nil {
		t.Skip("the peak memory is only known on Linux")
	}
	peak, err := strconv.Atoi(string(regexp.MustCompile(`VmHWM:\s*(\d+) kB`).FindSubmatch(status)[1]))
	check(t, err)
	t.Logf("the kernel's peak memory was %d MB", peak/1000)
	if peak > 200_000 {
		t.Error("that is over 200 MB")
	}
}

func TestTwoKernelsAndAnExportShareAnEmptyCache(t *testing.T) {
	testenv.Assets(t)
	cache := "GRIDBOOK_CACHE=" + t.TempDir()
	const code = "%%\nfmt.Print(joc.Cell{Row: 6}.Row * 7)"
	dir := t.TempDir()
	data, err := ipynb.New(ipynb.Cell{Type: ipynb.Code, Source: code}).Marshal()
	check(t, err)
	check(t, os.WriteFile(filepath.Join(dir, "one.ipynb"), data, 0o644))
	export := exec.Command(testenv.Binary(t), "export", "one.ipynb")
	export.Dir, export.Env, export.Stderr = dir, append(os.Environ(), cache), t.Output()

	check(t, export.Start())
	a, b := start(t, withEnv(cache)), start(t, withEnv(cache))
	for _, code := range []string{code, "%%\nfmt.Print(40 + 2)"} {
		idA, idB := a.submit(code), b.submit(code)
		a.result(idA).expect(t, "42")
		b.result(idB).expect(t, "42")
	}
	check(t, export.Wait())
	if page, _ := os.ReadFile(filepath.Join(dir, "site", "one.html")); !strings.Contains(string(page), ">42<") {
		t.Error("the exported page lacks the cell's output")
	}
}

func TestDamagedCacheIsRebuiltUnderARunningKernel(t *testing.T) {
	cache := t.TempDir()
	const code = "%%\nfmt.Print(joc.Cell{Row: 42}.Row)"
	k := start(t, withEnv("GRIDBOOK_CACHE="+cache))
	k.expect(code, "42")
	for os.RemoveAll(cache) != nil { // the kernel may still be warming up in there
		time.Sleep(100 * time.Millisecond)
	}
	k.expect(code, "42")
	k.control.ask("shutdown_request", object{})
	k.awaitEnd()

	check(t, filepath.WalkDir(cache, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		check(t, os.Remove(path)) // it may be read-only, or a link to a file of Go's
		return os.WriteFile(path, []byte("damaged"), 0o755)
	}))
	start(t, withEnv("GRIDBOOK_CACHE="+cache)).expect(code, "42")
}

func TestNothingOutlivesTheKernel(t *testing.T) {
	for name, end := range map[string]func(*kernel){
		"shutdown": func(k *kernel) { k.control.ask("shutdown_request", object{}) },
		"SIGTERM":  func(k *kernel) { check(k.t, k.cmd.Process.Signal(syscall.SIGTERM)) },
		"SIGKILL":  func(k *kernel) { check(k.t, k.cmd.Process.Kill()) },
	} {
		t.Run(name, func(t *testing.T) {
			k := start(t)
			scratch := strings.TrimSpace(k.run("!*pwd").printed())
			if _, err := os.Stat(scratch); err != nil {
				t.Fatal(err)
			}
			k.expect("!sleep 600 >/dev/null 2>&1 &", "")
			k.awaitOutput(k.submit(withChild))
			end(k)
			k.awaitEnd()
			left, _ := os.ReadDir(k.temp)
			if _, err := os.Stat(scratch); err == nil || len(left) > 0 {
				t.Errorf("left behind: %s or %v", scratch, left)
			}
		})
	}
}

func TestNotebookOfGophernotesKeepsItsVars(t *testing.T) {
	path := filepath.Join(t.TempDir(), "old.ipynb")
	const notebook = `{"nbformat": 4, "metadata": {"kernelspec": {"name": "gophernotes"}}, "cells": []}`
	check(t, os.WriteFile(path, []byte(notebook), 0o644))
	k := start(t, withEnv("JPY_SESSION_NAME="+path))
	if printed := k.run("var count = 1\ncount++").printed(); !strings.Contains(printed, "put %keep in its first cell") {
		t.Errorf("the first cell printed %q", printed)
	}
	k.expect("fmt.Print(count)", "2")
}

func TestKernelThatCannotWorkSaysWhy(t *testing.T) {
	notAFolder := filepath.Join(t.TempDir(), "file")
	check(t, os.WriteFile(notAFolder, nil, 0o644))
	noTools := withEnv("PATH="+t.TempDir(), "GOROOT=")
	onGoneGoNB := func(k *kernel) { k.cmd.Args = append(k.cmd.Args, "--", filepath.Join(notAFolder, "gonb")) }
	goAlone := "PATH=" + filepath.Join(testenv.GoVar(t, "GOROOT"), "bin")
	cannotBuild := withEnv(goAlone, "GRIDBOOK_CACHE="+t.TempDir(), "GOMODCACHE="+t.TempDir())
	for want, adjust := range map[string][]func(*kernel){
		"go.dev/dl":               {noTools},
		"GRIDBOOK_CACHE":          {withEnv("GRIDBOOK_CACHE=" + notAFolder)},
		"gridbook kernel install": {onGoneGoNB, cannotBuild},
	} {
		k := start(t, adjust...)
		for _, msgType := range []string{"kernel_info_request", "complete_request", "inspect_request"} {
			if reply := k.shell.ask(msgType, object{"code": "fmt."}); reply.text("status") != "ok" {
				t.Errorf("%s: got %v", msgType, reply.content)
			}
		}
		r := k.run(hello)
		if outline(r.published) != "busy execute_input error idle" ||
			!strings.Contains(fmt.Sprint(r.published[2].content["traceback"]), want) {
			t.Errorf("want an error that mentions %s, got %v", want, r.published)
		}
	}
}
