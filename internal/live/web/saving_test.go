package web_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/dev/testenv/browser"
	"gridbook/internal/notebook/ipynb"
)

const (
	myPrime = "func isPrime(n int) bool { return n == 2 } // é <b>"
	essay   = "Multiply them,\n\nand add *one*. </script>"
)

// alone returns a copy of a page in a folder without the toolchain. All but running
// cells works there, and the tests of saving take no time to load it.
func alone(t testing.TB, page string) string {
	return write(t, filepath.Join(t.TempDir(), filepath.Base(page)), read(t, page))
}

func saving(t *testing.T, b *browser.Browser, exported string) {
	for name, test := range map[string]func(s student, page string){
		"a page alone says what it lacks": withoutToolchain,
		"a reload and two tabs":           twoTabs,
		"a new export":                    newExport,
		"storage that is full or foreign": refusedStorage,
		"Hand in and Open":                handInAndOpen,
		"files that are no hand-in":       badFiles,
		"version 1":                       version1,
		"version 1 of the hand-in":        handIn1,
		"Open, and Open again":            openTwice,
		"Reset, Undo and Delete":          takingBack,
		"clicks while storage is full":    clicksWhenFull,
		"work that is in no file":         reminders,
	} {
		t.Run(name, func(t *testing.T) {
			page := alone(t, exported)
			s := fresh(t, b, page)
			s.Allow("ERR_FILE_NOT_FOUND")
			test(s, page)
		})
	}
}

// works does some of everything that is saved, and returns the id of the added cell.
func (s student) works() string {
	s.t.Helper()
	s.rewrite(s.first(), "var limit = 99")
	s.click(".gbl-notice [name=dismiss]")
	s.rewrite("isPrime", myPrime)
	s.focus("sum")
	s.click(in("sum", "[name=input]"))
	s.types("1 2")
	s.click(".gbl-written textarea")
	testenv.Must(s.t, s.InsertText(essay))
	s.click(".gbl-written input")
	s.types("2")
	own := s.ownCell("evens")
	s.types("// my own")
	return own
}

// hasWork checks for what works did.
func (s student) hasWork(own string) {
	s.t.Helper()
	s.code(s.first(), "var limit = 99")
	s.code("isPrime", myPrime)
	s.sees(in("sum", "textarea"), "1 2")
	s.code(own, "// my own")
	s.has(in("evens", "+ .gbl-own"))
	for selector, want := range map[string]string{".gbl-written textarea": essay, ".gbl-written input": "2"} {
		if got := s.text(selector); got != want {
			s.t.Errorf("%s has %q, want %q", selector, got, want)
		}
	}
	if got := s.Run(`() => document.querySelectorAll(".gbl-own").length`); got != "1" {
		s.t.Errorf("there are %s cells of the student's own", got)
	}
}

func withoutToolchain(s student, _ string) {
	s.try("hello", "%%\nfmt.Println(1)")
	s.sees(".gbl-notice", "live/")
	s.sees(in("hello", ".gbl-status"), "Go is not loaded")
	s.sees(in("hello", ".outputs[data-stale]"), "hello")
}

func twoTabs(s student, page string) {
	other := open(s.t, s.b, page)
	other.Allow("ERR_FILE_NOT_FOUND")
	s.MustActivate()
	own := s.works()
	other.MustActivate()
	other.hasWork(own)
	other.rewrite("twice", "// from the other tab")
	s.MustActivate()
	s.code("twice", "// from the other tab")
	s.reload()
	s.hasWork(own)
	s.code("twice", "// from the other tab")

	s.click(".gbl-written-tools button")
	s.Until(`() => document.querySelector(".gbl-written textarea").value === ""`)
	s.click(".gbl-written-tools button")
	s.hasWork(own)
}

func newExport(s student, page string) {
	own := s.works()
	file := s.handIn("Ana")
	s.rewrite(s.first(), "// reset before the new export")
	s.click(in(s.first(), "[name=reset]"))
	s.rewrite(s.first(), "var limit = 99")

	// The first cell has no id but one made from its text, so mending it changes that.
	mend := strings.NewReplacer("wether", "whether", "no largest", "no greatest",
		"bool {\n\t// BEGIN", "bool { // to write\n\t// BEGIN")
	source := write(s.t, filepath.Join(s.t.TempDir(), "primes.md"), mend.Replace(read(s.t, primes())))
	mended := alone(s.t, filepath.Join(exportLive(s.t, source), "primes.html"))
	old := s.first()
	for _, address := range []string{mended, write(s.t, page, read(s.t, mended))} {
		s.Go(address)
		if s.first() == old {
			s.t.Fatal("the mended cell has kept its id, so this test shows nothing")
		}
		s.hasWork(own)
		s.sees(in("isPrime", ".gbl-note"), "Your teacher has changed this cell")
	}
	s.bringBack("// reset before the new export")
	s.code(s.first(), "// reset before the new export")

	s.forget()
	s.openFile(file)
	s.sees(".gbl-notices", "The page now has the work")
	s.hasWork(own)

	// Work on a cell that has gone is kept too.
	s.Run(`() => {
		const key = Object.keys(localStorage).find((key) => key.startsWith("gridbook-work:"));
		const saved = JSON.parse(localStorage[key]);
		saved.entries.gone = {base: "func unheardOf()", source: "// an orphan"};
		localStorage[key] = JSON.stringify(saved);
	}`)
	s.reload()
	s.sees(".gbl-notices", "at the end of the page")
	s.sees(".gbl-own:has(+ .gbl-last)", "// an orphan")
}

func refusedStorage(s student, _ string) {
	s.fillStorage()
	s.click(".gbl-written textarea")
	s.types("first")
	s.sees(".gbl-notices", "not saving your work")
	s.Run(`() => localStorage.clear()`)
	s.types(" second")
	s.lacks("[data-topic=storage]")
	s.reload()
	s.sees(".gbl-written textarea", "first second")

	key := s.Run(`() => Object.keys(localStorage)[0]`)
	s.Run(`(key) => { localStorage[key] = "{cut" }`, key)
	s.reload()
	s.sees("[name=progress]", "0/3")
	s.Until(`(key) => localStorage["damaged-" + key] === "{cut"`, key)

	const newer = `{"version":3}`
	s.Run(`(key, newer) => { localStorage[key] = newer }`, key, newer)
	s.reload()
	s.sees(".gbl-notices", "newer version")
	s.click(".gbl-written textarea")
	s.types("in memory")
	if file := read(s.t, s.handIn("Ana")); !strings.Contains(file, "in memory") {
		s.t.Errorf("the hand-in lacks what could not be stored:\n%s", file)
	}
	if got := s.Run(`(key) => localStorage[key]`, key); got != newer {
		s.t.Errorf("the newer work has become %s", got)
	}
}

func handInAndOpen(s student, _ string) {
	own := s.works()
	file := s.handIn("Zoë O'Neil/..")
	if got := filepath.Base(file); got != "Zoë-O-Neil_primes.ipynb" {
		s.t.Errorf("the file is %s", got)
	}
	nb, err := ipynb.Parse(file, []byte(read(s.t, file)))
	testenv.Must(s.t, err)
	last := &nb.Cells[len(nb.Cells)-1]
	if !strings.Contains(last.Source, "prime?\n\n"+essay) || !strings.HasSuffix(last.Source, "is 2, of course.") {
		s.t.Errorf("the written answers are handed in as %q", last.Source)
	}
	validate(s.t.(*testing.T), file)

	s.forget()
	s.rewrite("twice", "// before Open")
	s.openFile(file)
	s.agree()
	s.sees(".gbl-notices", "The page now has the work")
	s.hasWork(own)
	s.code("twice", "YOUR CODE HERE")
	s.click("[data-topic=undo] [name=act]")
	s.code("twice", "// before Open")

	// The student goes on in JupyterLab, on Windows, and comes back.
	last.Source = strings.Replace(last.Source, "is 2,", "is two,", 1)
	nb.Cells = append(nb.Cells, ipynb.Cell{Type: ipynb.Code, ID: "lab", Source: "// from\r\n// the lab"},
		ipynb.Cell{Type: ipynb.Markdown, ID: "note", Source: "A note."})
	data, err := nb.Marshal()
	testenv.Must(s.t, err)
	s.openFile(write(s.t, file, "\ufeff"+strings.ReplaceAll(string(data), "\n", "\r\n")))
	s.agree()
	s.sees(".gbl-notices", "in 1 of its cells")
	s.code("lab", "// from\n// the lab")
	s.sees(".gbl-written input", "two")
}

func badFiles(s student, _ string) {
	s.rewrite("twice", "// stays")
	for content, want := range map[string]string{
		"":                  "not a notebook",
		`{"cells": [{"sour`: "damaged",
		`{"cells": [null]}`: "not a notebook",
		`{"cells": []}`:     "only Go can tell",
		`{"cells": [{"cell_type": "code", "id": "other", "source": "1"}]}`:  "only Go can tell",
		`{"cells": [], "metadata": {"gridbook": {"work": {"version": 2}}}}`: "newer version",
	} {
		dir, err := os.MkdirTemp(s.t.TempDir(), "")
		testenv.Must(s.t, err)
		name := filepath.Base(dir) + ".ipynb"
		s.openFile(write(s.t, filepath.Join(dir, name), content))
		s.sees("dialog .gbl-message", name+" cannot be opened")
		s.sees("dialog .gbl-message", want)
	}
	s.code("twice", "// stays")
}

// version1 opens work as the first live pages stored it. That text must never change.
func version1(s student, _ string) {
	s.Run(`(saved) => { localStorage["gridbook-work:student:primes:/an/old/folder/"] = saved }`,
		read(s.t, "testdata/work-1.json"))
	s.reload()
	s.code("twice", "return 2 * n")
	s.sees(in("twice", ".gbl-status"), "Passed")
	s.sees(in("check-twice", ".gbl-note"), "passed this check when it last ran")
	s.sees(in("sum", "textarea"), "1 2")
	s.sees(".gbl-written textarea", "Euclid")
	s.code("own-1", "// my own")
	s.sees("[name=student]", "Ana")

	// That version ran an edited check as it read, so such a pass does not count.
	s.Run(`() => {
		const saved = JSON.parse(localStorage["gridbook-work:student:primes:/an/old/folder/"]), check = saved.entries["check-twice"];
		check.source = check.verdict.basis["check-twice"] = "%%";
		localStorage["gridbook-work:student:primes:" + location.pathname.replace(/[^/]*$/, "")] = JSON.stringify(saved);
	}`)
	s.reload()
	s.sees(in("twice", ".gbl-status"), "Not checked")
}

// handIn1 opens a file as the first live pages saved it. That text must never change.
func handIn1(s student, _ string) {
	s.openFile(filepath.Join(filepath.Dir(primes()), "handin-1.ipynb"))
	s.sees(".gbl-notices", "The page now has the work")
	s.code("twice", "return 2 * n")
	s.sees(in("sum", "textarea"), "1 2")
	s.sees(".gbl-written textarea", "Euclid")
	s.code("own-1", "// my own")
	s.sees("[name=student]", "Ana")
}

// validate has Jupyter's own library read a notebook.
func validate(t *testing.T, path string) {
	t.Run("Jupyter accepts it", func(t *testing.T) {
		python := filepath.Join(filepath.Dir(testenv.Tool(t, "jupyter")), "python")
		const script = "import json, nbformat, sys; nbformat.validate(json.load(open(sys.argv[1], encoding='utf-8')))"
		if out, err := exec.Command(python, "-W", "error", "-c", script, path).CombinedOutput(); err != nil {
			t.Errorf("%v\n%s", err, out)
		}
	})
}
