package verdicts

import (
	"encoding/csv"
	"fmt"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/tools/txtar"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/dev/testenv/browser"
	"gridbook/internal/engine"
	"gridbook/internal/engine/native"
	"gridbook/internal/notebook"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
	"gridbook/internal/notebook/trial"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// An answer is a file of testdata/answers.txtar.
type answer struct {
	title, exercise string
	verdict, words  string
	edits           map[string]string // by the id of a cell, or "after ID"
}

const right = "if n < 6 { return []int{0, 1, 2, 1, 1, 2}[n] }; return (n + 3) / 4"

// eachLesson calls test with the path of each lesson, its student's edition, and the answers to it.
func eachLesson(t *testing.T, test func(t *testing.T, path string, handed *ipynb.Notebook, answers []answer)) {
	byLesson := map[string][]answer{}
	for _, f := range testenv.Value(txtar.ParseFile("testdata/answers.txtar")).Files {
		head, _, _ := strings.Cut(f.Name, ":")
		fields := strings.Fields(head)
		a := answer{f.Name, fields[1], fields[2], strings.Join(fields[3:], " "), map[string]string{}}
		text := a.exercise + "\n" + strings.ReplaceAll(string(f.Data), "RIGHT", right)
		for edit := range strings.SplitSeq(text, "\n--- ") {
			id, source, _ := strings.Cut(edit, "\n")
			a.edits[id] = source
		}
		byLesson[fields[0]] = append(byLesson[fields[0]], a)
	}
	for name, answers := range byLesson {
		t.Run(name, func(t *testing.T) {
			path := testenv.Value(filepath.Abs(filepath.Join("testdata", name+".md")))
			test(t, path, testenv.Value(edition.Apply(testenv.Value(notebook.ReadFile(path)), edition.Student)), answers)
		})
	}
}

// in returns the student's notebook with the answer in it.
func (a answer) in(handed *ipynb.Notebook) *ipynb.Notebook {
	nb := handed.Clone()
	nb.Cells = nil
	for _, c := range handed.Cells {
		if source, ok := a.edits[c.ID]; ok {
			c.Source = source
		}
		if nb.Cells = append(nb.Cells, c); a.edits["after "+c.ID] != "" {
			nb.Cells = append(nb.Cells, ipynb.Cell{Type: ipynb.Code, ID: "own", Source: a.edits["after "+c.ID]})
		}
	}
	return nb
}

func (a answer) expect(t *testing.T, passed bool, said string) {
	t.Helper()
	if passed != (a.verdict != "fail") || !strings.Contains(said, a.words) {
		t.Errorf("%s\npassed is %v, with: %.900q", a.title, passed, said)
	}
}

// TestKernel runs the teacher's solution first, as a student who has passed once, and then changes the answer.
// Nothing is saved.
func TestKernel(t *testing.T) {
	eachLesson(t, func(t *testing.T, path string, handed *ipynb.Notebook, answers []answer) {
		solved := testenv.Value(edition.Solved(testenv.Value(notebook.ReadFile(path))))
		for _, a := range answers {
			t.Run(a.title, func(t *testing.T) {
				t.Parallel()
				session := testenv.Value(native.New(native.Config{Library: testenv.Library(t), Dir: t.TempDir()}))
				defer session.Close()
				var said strings.Builder
				var open trial.Notebook
				open.Save(handed)
				run := func(c ipynb.Cell) error {
					said.Reset()
					req := engine.Request{Name: c.ID, Source: c.Source, ID: c.ID, Emit: func(e engine.Event) {
						if shown, ok := e.(engine.Display); ok {
							fmt.Fprintln(&said, shown.Data["text/plain"])
						}
					}}
					return open.Execute(t.Context(), session.Session, req)
				}
				for _, c := range a.in(handed).Cells {
					isOthers := edition.HasStub(c) || strings.HasPrefix(c.ID, "check-")
					if c.ID == a.exercise {
						testenv.Must(t, run(solved.Cells[slices.IndexFunc(solved.Cells, func(s ipynb.Cell) bool { return s.ID == c.ID })]))
					}
					if c.ID == "check-"+a.exercise {
						err := run(c)
						isTest := edition.Describe(c).Graded
						passed := err == nil && (isTest && said.Len() == 0 || strings.HasPrefix(said.String(), "✓ Passed"))
						a.expect(t, passed, fmt.Sprint(&said, err))
					} else if c.Type == ipynb.Code && !isOthers {
						_ = run(c) // the check says what comes of it
					}
				}
			})
		}
	})
}

func gridbook(t *testing.T, args ...string) {
	t.Helper()
	if out, err := exec.Command(testenv.Binary(t), args...).CombinedOutput(); err != nil {
		t.Fatalf("gridbook %s: %v\n%s", args, err, out)
	}
}

func TestGrade(t *testing.T) {
	t.Parallel()
	eachLesson(t, func(t *testing.T, path string, handed *ipynb.Notebook, answers []answer) {
		class, marks := t.TempDir(), t.ArtifactDir()
		for i, a := range answers {
			file := filepath.Join(class, fmt.Sprintf("s%d.ipynb", i))
			testenv.Must(t, os.WriteFile(file, testenv.Value(a.in(handed).Marshal()), 0o644))
		}
		gridbook(t, "grade", path, class, "-o", marks, "-j", "1")
		sheet := testenv.Value(os.ReadFile(filepath.Join(marks, "marks.csv")))
		rows := testenv.Value(csv.NewReader(strings.NewReader(string(sheet))).ReadAll())
		for i, a := range answers {
			row := rows[slices.IndexFunc(rows, func(row []string) bool { return row[0] == fmt.Sprint("s", i) })]
			points, note := row[slices.Index(rows[0], a.exercise)], row[slices.Index(rows[0], "note")]
			feedback := string(testenv.Value(os.ReadFile(filepath.Join(marks, "feedback", row[0]+".html"))))
			said := note + html.UnescapeString(strings.Join(outcomes.FindAllString(feedback, -1), "\n"))
			if a.expect(t, points != "0", said); (points == "") != (a.verdict == "teacher") {
				t.Errorf("%s\nthe points are %q, with: %s", a.title, points, note)
			}
		}
	})
}

var outcomes = regexp.MustCompile(`(?s)(<div class="gridbook-check|<p class="outcome).*?</section>`)

// setWork gives a page the work of one answer, as another tab would.
const setWork = `(key, edits) => {
	const { cells } = JSON.parse(document.querySelector("gridbook-live").textContent), entries = {};
	for (const [id, source] of Object.entries(edits)) {
		const after = id.replace("after ", ""), index = cells.findIndex((cell) => cell.id === after);
		if (id === after) entries[id] = { base: cells[index].source, source };
		else entries.own = { source, place: { after, index, order: 0 } };
	}
	key += location.pathname.replace(/[^/]*$/, "");
	localStorage[key] = JSON.stringify({ version: 1, time: 1, student: "", entries });
	dispatchEvent(new StorageEvent("storage", { key }));
}`

func TestPage(t *testing.T) {
	t.Parallel()
	testenv.Assets(t)
	chromium := browser.Start(t)
	eachLesson(t, func(t *testing.T, path string, _ *ipynb.Notebook, answers []answer) {
		site, name := t.TempDir(), strings.TrimSuffix(filepath.Base(path), ".md")
		gridbook(t, "export", path, "--live", "--edition", "student", "-o", site)
		page := chromium.Open(t, browser.FileURL(filepath.Join(site, name+".html")))
		cell := func(id string) string { return fmt.Sprintf("[data-gridbook-cell=%q]", id) }
		try := func(a answer) {
			page.Run(setWork, "gridbook-work:student:"+name+":", a.edits)
			page.Run(`(cell) => document.querySelector(cell + " [name=run]").click()`, cell(a.exercise))
			for page.Run(`() => String(document.querySelector("[data-running]") !== null)`) == "true" {
				time.Sleep(30 * time.Millisecond)
			}
			standing := page.Run(`(cell) => document.querySelector(cell).dataset.standing`, cell(a.exercise))
			const shown = `(...cells) => cells.map((cell) => document.querySelector(cell + " .outputs").textContent).join()`
			a.expect(t, standing == "passed", page.Run(shown, cell(a.exercise), cell("check-"+a.exercise)))
		}
		for _, a := range answers {
			try(a)
		}
		if name == "coins" { // Only in a page can the mark differ from what the check's cell now says.
			try(answer{"a check that is made to pass", "fewest", "fail", "wrong answer", map[string]string{
				"fewest":       "func fewest(n int) int { return 0 }",
				"check-fewest": "%%\nexercise.Compare(``, exercise.Boards[int]{Examples: []int{0}}, fewest, fewest)",
			}})
			try(answer{"a check that is emptied", "fewest", "pass", "Passed", map[string]string{
				"fewest": "func fewest(n int) int { " + right + " }", "check-fewest": "",
			}})
			endless := map[string]string{"fewest": "func fewest(n int) int {\n\tfor {\n\t}\n}"}
			try(answer{"an endless loop", "fewest", "fail", "still running", endless})
			page.Go(page.Run(`() => location.href`))
			page.Until(`(answer, check) => document.querySelector(answer).dataset.standing === "slow" &&
				document.querySelector(check + " [name=patient]").checkVisibility()`, cell("fewest"), cell("check-fewest"))
			page.Run(`(cell) => document.querySelector(cell).scrollIntoView()`, cell("fewest"))
			page.SaveScreenshot(filepath.Join(t.ArtifactDir(), "out-of-time.png"))
		}
	})
}
