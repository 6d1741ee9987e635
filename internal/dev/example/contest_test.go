package example_test

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/dev/testenv/browser"
)

var bestPath = filepath.Join(testenv.Root(), "docs", "examples", "best-path.md")

func TestAProgramInCppIsJudged(t *testing.T) {
	testenv.Tool(t, "g++", "clang++")
	cmd := exec.Command(testenv.Binary(t), "judge", bestPath, "testdata/best-path.cpp", "--time-limit", "1m")
	if out, err := cmd.CombinedOutput(); err != nil || !strings.HasSuffix(string(out), "score: 100 of 100\n") {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestAHalfRightHandInGetsItsPart(t *testing.T) {
	testenv.Assets(t)
	b, site, class, marks := browser.Start(t), t.TempDir(), t.TempDir(), t.ArtifactDir()
	gridbook(t, "export", bestPath, "--edition", "student", "--live", "-o", site)
	page := filepath.Join(site, "best-path.html")
	for text, want := range map[string]bool{"<gridbook-steps ": true, `data-points="Points: 5"`: true, "last[col-1]": false} {
		if strings.Contains(read(t, page), text) != want {
			t.Errorf("whether the page has %q is not %v", text, want)
		}
	}

	// Her sum starts from 0 in the first row too, which is right only if no number is negative.
	p := b.Open(t, page)
	slip := strings.Replace(teachers(t, bestPath, "ex-bestSum"), "row == 0 || ", "", 1)
	try(t, p, "ex-bestSum", slip, "check-bestSum", "bestSum gives a wrong answer")
	try(t, p, "ex-program", teachers(t, bestPath, "ex-program"), "check-program", "program scores 30 of 100")
	p.Until(`(cell) => document.querySelector(cell + " .gbl-status").textContent === "✗ Not yet · 30/100"`, cell("ex-program"))
	p.SaveScreenshot(filepath.Join(marks, "subtasks.png"))
	handIn(t, b, p, "Ana", class)

	gridbook(t, "grade", bestPath, class, "-o", marks)
	if sheet := read(t, filepath.Join(marks, "marks.csv")); !strings.Contains(sheet, "Ana,0,0,1.5,1.5,") {
		t.Errorf("the marks are\n%s", sheet)
	}
	if feedback := read(t, filepath.Join(marks, "feedback", "Ana.html")); strings.Count(feedback, "program scores 30 of 100") != 1 {
		t.Error("the feedback does not have the score once")
	}
}
