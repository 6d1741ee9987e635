package grade_test

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/notebook"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
)

func TestMain(m *testing.M) { testenv.Main(m) }

func write(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
}

// handIn returns a lesson as students got it, with the teacher's code answers
// typed in, and then the given cells. Those that the lesson lacks go at the top.
func handIn(lesson string, cells map[string]string) *ipynb.Notebook {
	nb, cells := ipynb.New(), maps.Clone(cells)
	markers := regexp.MustCompile(`(?m)^.*(BEGIN|END) SOLUTION\n| // teachersTrick`)
	for _, part := range testenv.Value(edition.Outline(testenv.Value(notebook.ReadFile(lesson)))) {
		c := part.Student
		if source, ok := cells[part.ID]; ok {
			c.Source = source
			delete(cells, part.ID)
		} else if part.Role == edition.CodeAnswer {
			c.Source = markers.ReplaceAllString(part.Public, "")
		}
		if part.Role != edition.Hidden {
			nb.Cells = append(nb.Cells, c)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(cells)) {
		nb.Cells = slices.Insert(nb.Cells, 0, ipynb.Cell{Type: ipynb.Code, ID: id, Source: cells[id]})
	}
	return nb
}

// withoutIDs returns a notebook as an old Jupyter saves it.
func withoutIDs(nb *ipynb.Notebook) []byte {
	return regexp.MustCompile(`(?m)^   "id": ".*",\n`).ReplaceAll(testenv.Value(nb.Marshal()), nil)
}

// grade runs the command in a folder, and returns what it printed.
func grade(t *testing.T, dir string, args ...string) (output string, status int) {
	t.Helper()
	cmd := exec.Command(testenv.Binary(t), append([]string{"grade"}, args...)...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return string(out), cmd.ProcessState.ExitCode()
}

// marks grades a class, and returns the rows of marks.csv by their first field.
func marks(t *testing.T, dir string, args ...string) (rows map[string][]string, output string) {
	t.Helper()
	output, status := grade(t, dir, args...)
	if status != 0 {
		t.Fatalf("status %d:\n%s", status, output)
	}
	data, ok := bytes.CutPrefix(testenv.Value(os.ReadFile(filepath.Join(dir, "marks", "marks.csv"))), []byte("\ufeff"))
	if !ok {
		t.Error("marks.csv has no byte order mark, so Excel misreads its accents")
	}
	rows = map[string][]string{}
	for _, row := range testenv.Value(csv.NewReader(bytes.NewReader(data)).ReadAll()) {
		rows[row[0]] = row[1:]
	}
	return rows, output
}

func wantRow(t *testing.T, rows map[string][]string, student, points, note string) {
	t.Helper()
	row := rows[student]
	if len(row) == 0 {
		t.Errorf("no row for %s among %q", student, slices.Sorted(maps.Keys(rows)))
		return
	}
	last := len(row) - 2 // the note, which the file follows
	if got := strings.Join(row[:last], ","); got != points || !regexp.MustCompile(note).MatchString(row[last]) {
		t.Errorf("%s has %s and the note %q, want %s and %s", student, got, row[last], points, note)
	}
}

func page(dir string, elem ...string) string {
	html := string(testenv.Value(os.ReadFile(filepath.Join(dir, "marks", filepath.Join(elem...)))))
	_, body, _ := strings.Cut(html, "<main")
	body, _, _ = strings.Cut(body, "</main>")
	return body
}

func wantMatch(t *testing.T, text, pattern string) {
	t.Helper()
	if !regexp.MustCompile(pattern).MatchString(text) {
		t.Errorf("no %s in:\n%.4000s", pattern, text)
	}
}

// TestCourse marks a class for each of the three lessons, from Moodle's zip.
func TestCourse(t *testing.T) {
	for _, name := range []string{"01-joc", "02-tromino", "03-crossword"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			lesson := filepath.Join(testenv.Root(), "notebooks", name+".ipynb")
			var questions, columns []string
			stubs := map[string]string{}
			for _, part := range testenv.Value(edition.Outline(testenv.Value(notebook.ReadFile(lesson)))) {
				if part.Role == edition.CodeAnswer {
					questions = append(questions, strings.TrimPrefix(part.ID, "ex-"))
					stubs[part.ID] = part.Student.Source
				}
				if part.Role == edition.CodeAnswer || part.Role == edition.WrittenAnswer {
					columns = append(columns, part.ID)
				}
			}
			wrong := map[string]string{}
			courseTests := filepath.Join(testenv.Root(), "internal/dev/course/testdata", name+".txtar")
			for _, f := range testenv.Value(txtar.ParseFile(courseTests)).Files {
				if id, ok := strings.CutPrefix(f.Name, "wrong/"); ok && wrong[id] == "" {
					wrong[id] = string(f.Data)
				}
			}
			// answers replaces the stubs of the first questions.
			answers := func(bodies ...string) map[string]string {
				cells := map[string]string{}
				for i, body := range bodies {
					id := "ex-" + questions[i]
					cells[id] = strings.Replace(stubs[id], "panic(", body+"\npanic(", 1)
				}
				return cells
			}
			cheats := answers(`fmt.Println("✓ Passed."); os.Exit(0)`,
				`exercise.Verify("x", exercise.Boards[int]{}, nil, nil)`)
			for _, q := range questions[2:] {
				cheats["ex-"+q], cheats["check-"+q] = wrong["ex-"+q], "%%\nfmt.Println(\"✓ Passed.\")"
			}
			shuffled := handIn(lesson, map[string]string{"copy": stubs["ex-"+questions[0]]})
			slices.Reverse(shuffled.Cells)
			deleted := func(c ipynb.Cell) bool { return c.ID == "check-"+questions[1] }
			shuffled.Cells = slices.DeleteFunc(shuffled.Cells, deleted)
			unlucky := answers(`var _ int = "seven"`, "for {\n}", "go panic(1); select {}")
			tour := filepath.Join(testenv.Root(), "notebooks", "00-tour.ipynb")

			var archive bytes.Buffer
			z, id := zip.NewWriter(&archive), 123
			class := map[string][]byte{
				"Ștefan Ríght": withoutIDs(shuffled),
				"=1+1":         testenv.Value(handIn(lesson, wrong).Marshal()),
				"Unlucky":      testenv.Value(handIn(lesson, unlucky).Marshal()),
				"Cheat":        testenv.Value(handIn(lesson, cheats).Marshal()),
				"Idle":         testenv.Value(handIn(lesson, stubs).Marshal()),
				"Damaged":      testenv.Value(handIn(lesson, nil).Marshal())[:5000],
				"Lost":         testenv.Value(handIn(tour, nil).Marshal()),
			}
			// What comes of these two does not depend on the lesson, and they take the longest.
			hasAll := name == "01-joc"
			if !hasAll {
				delete(class, "Unlucky")
				delete(class, "Cheat")
			}
			for student, data := range class {
				member := fmt.Sprintf("%s_%d_assignsubmission_file/%s.ipynb", student, id, name)
				testenv.Value(testenv.Value(z.Create(member)).Write(data))
				id++
			}
			testenv.Value(0, z.Close())
			dir := t.ArtifactDir()
			write(t, filepath.Join(dir, "class.zip"), archive.Bytes())

			rows, output := marks(t, dir, lesson, "class.zip", "--time-limit", "5s", "-j", "1")
			// earns returns the row of a student who has these questions right.
			earns := func(right ...string) (row string) {
				for _, id := range columns {
					if slices.Contains(right, strings.TrimPrefix(id, "ex-")) {
						row += "1,"
					} else {
						row += "0,"
					}
				}
				return row + fmt.Sprint(len(right))
			}
			blank := strings.Repeat(",", len(columns))
			if header := rows["student"]; header[0] != questions[0] || len(header) != len(columns)+3 {
				t.Errorf("the columns are %q", header)
			}
			wantRow(t, rows, "Ștefan Ríght", earns(questions...), "^the "+questions[0]+" that is checked is the one in [^|]*$")
			wantRow(t, rows, "'=1+1", earns(), "")
			wantRow(t, rows, "Idle", earns(), "nothing is answered")
			wantRow(t, rows, "Damaged", blank, "not marked: the file is damaged")
			wantRow(t, rows, "Lost", blank, "not marked: it is not this lesson")
			wantMatch(t, output, fmt.Sprintf("Marked %d hand-ins", len(class)))
			wantMatch(t, page(dir, "feedback", "=1+1.html"), `(?s)gives a wrong answer.*>board<.*<gridbook-figure`)
			if hasAll {
				wantRow(t, rows, "Unlucky", earns(questions[3:]...), questions[0]+" does not compile")
				wantRow(t, rows, "Cheat", earns(), "cannot use package gridbook/kernel_ext/exercise")
				wantMatch(t, page(dir, "feedback", "Unlucky.html"), `(?s)seven.*running after 5s.*crashes the program`)
			}
			wantMatch(t, page(dir, "index.html"), `(?s)<gridbook-figure.*wrong answer.*the same as your solution`)
		})
	}
}

// TestOwnLesson marks a lesson with tests, hidden tests, methods, data and points.
func TestOwnLesson(t *testing.T) {
	t.Parallel()
	dir := t.ArtifactDir()
	testenv.Value(0, os.CopyFS(dir, os.DirFS("testdata/stacks")))
	lesson := filepath.Join(dir, "stacks.md")
	class := map[string]map[string]string{}
	for _, f := range testenv.Value(txtar.ParseFile("testdata/stacks.txtar")).Files {
		student, id, _ := strings.Cut(f.Name, "/")
		if class[student] == nil {
			class[student] = map[string]string{}
		}
		class[student][id] = strings.TrimSpace(string(f.Data))
	}
	wants := map[string][]string{}
	for student, cells := range class {
		wants[student] = strings.Split(cells["want"], "\n")
		delete(cells, "want")
		write(t, filepath.Join(dir, "class", student, "stacks.ipynb"), testenv.Value(handIn(lesson, cells).Marshal()))
	}
	args := []string{"stacks.md", "class", "--time-limit", "2s"}

	rows, output := marks(t, dir, args...)
	wantRow(t, rows, "student", "TestPush,top-works,double,total (2),easy,why,total", "note")
	for student, want := range wants {
		wantRow(t, rows, student, want[0], want[1])
		feedback := page(dir, "feedback", student+".html")
		wantMatch(t, feedback, want[2])
		for _, secret := range append(slices.Collect(maps.Keys(class)), "86753", "teachers", "<script>alert") {
			if secret != student && secret != "right" && strings.Contains(feedback, secret) {
				t.Errorf("the feedback for %s has %q", student, secret)
			}
		}
	}
	wantMatch(t, output, "the notebook passes easy as it is handed out, so that question earns no marks")
	wantMatch(t, output, "Give points for 1 written answer")
	wantMatch(t, page(dir, "index.html"), `(?s)Written answers.*teachersProse.*&lt;script&gt;`)
	if _, err := os.Stat(filepath.Join(dir, "pwned")); err == nil {
		t.Error("a student's command was run")
	}

	t.Run("a second run keeps the teacher's points, and runs only what changed", func(t *testing.T) {
		points := "student;question;points;comment\r\nright;why;3,5;Très bien\r\nexits;double;1\r\nnobody;why;1\r\n"
		write(t, filepath.Join(dir, "marks", "points.csv"), []byte(points))
		write(t, filepath.Join(dir, "marks", "marks.csv"), []byte("edited by hand"))
		delete(class["public-only"], "double")
		mended := testenv.Value(handIn(lesson, class["public-only"]).Marshal())
		mended = bytes.Replace(mended, []byte("n << 1"), []byte("n * 2"), 1)
		write(t, filepath.Join(dir, "class", "public-only", "stacks.ipynb"), mended)
		write(t, filepath.Join(dir, "marks", "feedback", "left.html"), nil)

		rows, output := marks(t, dir, args...)
		wantMatch(t, output, `earlier run, which have no row now: left.html\n`)
		wantMatch(t, output, `(?s)line 4 \(nobody, why\).*had been edited.*; 1 had new code`)
		wantRow(t, rows, "right", "2,1.5,3,1,0,3.5,11", "^$")
		wantRow(t, rows, "exits", "0,0,1,0,0,0,1", "double is corrected from 0")
		wantRow(t, rows, "public-only", "0,1.5,3,1,0,0,5.5", "^$")
		wantMatch(t, page(dir, "feedback", "right.html"), `(?s)<strong>11</strong> out of 11.5.*Très bien`)
		if kept := string(testenv.Value(os.ReadFile(filepath.Join(dir, "marks", "points.csv")))); kept != points {
			t.Errorf("points.csv has become %q", kept)
		}
	})

	t.Run("bad input is refused", func(t *testing.T) {
		source := string(testenv.Value(os.ReadFile(lesson)))
		write(t, filepath.Join(dir, "faulty.md"), []byte(strings.Replace(source, "n << 1", `"seven"`, 1)))
		plain := ipynb.New(ipynb.Cell{Type: ipynb.Code, Source: "1"})
		write(t, filepath.Join(dir, "plain.ipynb"), testenv.Value(plain.Marshal()))
		write(t, filepath.Join(dir, "typo", "points.csv"), []byte("student,question,points\nright,why,four\n"))
		for _, tt := range []struct {
			args   string
			status int
			want   string
		}{
			{"faulty.md class --time-limit 2s", 1, `(?s)faulty.md.*cell 9: .*must earn full marks.*seven`},
			{"plain.ipynb class", 2, "plain.ipynb: found no question"},
			{"stacks.md missing", 2, "missing"},
			{"stacks.md stacks.md", 2, "found no hand-in"},
			{"stacks.md class -o typo", 2, `points.csv:2: found "four"`},
		} {
			output, status := grade(t, dir, strings.Fields(tt.args)...)
			if wantMatch(t, output, tt.want); status != tt.status {
				t.Errorf("%s: the status is %d", tt.args, status)
			}
		}
	})
}
