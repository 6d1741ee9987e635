package example_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/input"

	"gridbook/internal/dev/testenv/browser"
	"gridbook/internal/notebook"
)

func cell(id string) string { return fmt.Sprintf("[data-gridbook-cell=%q]", id) }

// teachers returns the source of a cell as the lesson has it.
func teachers(t *testing.T, lesson, id string) string {
	t.Helper()
	nb, err := notebook.ReadFile(lesson)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range nb.Cells {
		if c.ID == id {
			return c.Source
		}
	}
	t.Fatalf("the lesson has no cell %q", id)
	return ""
}

// try pastes code over a cell of a live page, runs it, and waits for another cell to show some text.
func try(t *testing.T, p *browser.Page, id, code, shownIn, want string) {
	t.Helper()
	p.Until(`(cell) => {
		document.querySelector(cell + " .code").scrollIntoView();
		const editor = document.querySelector(cell + " .cm-content");
		editor?.focus();
		return editor === document.activeElement;
	}`, cell(id))
	p.KeyActions().Press(input.ControlLeft).Type(input.KeyA).MustDo()
	p.MustInsertText(code)
	p.KeyActions().Press(input.ShiftLeft).Type(input.Enter).MustDo()
	const settled = `(cell) => document.querySelector("[data-running]") ? "(running)" :
		document.querySelector(cell + " .outputs").innerText`
	// The first run unpacks and warms the toolchain.
	for deadline := time.Now().Add(4 * time.Minute); ; time.Sleep(100 * time.Millisecond) {
		shown := p.Run(settled, cell(shownIn))
		if strings.Contains(shown, want) {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("after a run of %s, %s shows %.600q, want %q", id, shownIn, shown, want)
		}
	}
}

// handIn saves the student's work into a folder.
func handIn(t *testing.T, b *browser.Browser, p *browser.Page, student, dir string) {
	t.Helper()
	saved := b.WaitDownload(dir)
	p.MustElement("[name=handin]").MustClick()
	p.KeyActions().Press(input.ControlLeft).Type(input.KeyA).MustDo()
	p.MustInsertText(student)
	p.MustElement("dialog [name=save]").MustClick()
	if err := os.Rename(filepath.Join(dir, saved().GUID), filepath.Join(dir, student+".ipynb")); err != nil {
		t.Fatal(err)
	}
	p.Keyboard.MustType(input.Escape)
}

func TestExercisesWorkLiveAndAreMarked(t *testing.T) {
	b := browser.Start(t)
	p := b.Open(t, export(t, "--edition", "student", "--live"))
	class := t.TempDir()

	const backwards = "the route must begin at (0, 0)"
	route := teachers(t, lesson, "ex-shortestRoute")
	unreversed := strings.Replace(route, "slices.Reverse(route)", "", 1)
	try(t, p, "ex-shortestRoute", unreversed, "check-shortestRoute", backwards)
	p.Until(`(cell) => document.querySelector(cell + " gridbook-figure canvas")`, cell("check-shortestRoute"))
	try(t, p, "ex-countRoutes", teachers(t, lesson, "ex-countRoutes"), "check-countRoutes", "Passed")
	handIn(t, b, p, "Ana", class)
	try(t, p, "ex-shortestRoute", route, "check-shortestRoute", "Passed")
	handIn(t, b, p, "Ion", class)

	reworded := strings.Replace(teachers(t, lesson, "stepped"), "Serve %s.", "Mine: %s.", 1)
	try(t, p, "stepped", reworded, "stepped", "Mine")
	step(p, cell("stepped"), "Mine: (0, 1). Cells that join: 1.\nDistances in the queue: [2 2]")

	marks := t.TempDir()
	gridbook(t, "grade", lesson, class, "-o", marks)
	sheet := read(t, filepath.Join(marks, "marks.csv"))
	for _, row := range []string{"student,shortestRoute,countRoutes,total,", "Ana,0,2,2,", "Ion,1,2,3,"} {
		if !strings.Contains(sheet, row) {
			t.Errorf("no row %q in\n%s", row, sheet)
		}
	}
}
