package grade_test

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/notebook/ipynb"
)

// weekly is a lesson with its number in it. Both weeks have questions of the same names.
const weekly = "# Week %[1]d\n\nWrite `scale`, which multiplies by %[1]d.\n\n" +
	"```go id=\"scale\"\nfunc scale(n int) int {\n\t// BEGIN SOLUTION\n\treturn %[1]d * n\n\t// END SOLUTION\n}\n```\n\n" +
	"```go nbgrader={\"grade\": true, \"grade_id\": \"scales\", \"points\": 1}\n" +
	"%%%%\nif scale(1) != %[1]d {\n\tpanic(1)\n}\n```\n\n" +
	"<!-- #region id=\"why\" tags=[\"points-3\"] -->\nWhy is it *linear*?\n\n" +
	"<!-- BEGIN SOLUTION -->\nIt adds.\n<!-- END SOLUTION -->\n<!-- #endregion -->\n"

type person struct {
	id          int
	first, last string
	group       string
}

func (p person) name() string  { return p.first + " " + p.last }
func (p person) login() string { return fmt.Sprint("u", p.id) }

var (
	ana, namesake = person{101, "Ana", "Pop", "9A"}, person{102, "Ana", "Pop", "9B"}
	stefan, zoe   = person{103, "Ștefan", "Ilie", "9A"}, person{104, "Zoe", "Roth", "9B"}
	people        = []person{ana, namesake, stefan, zoe}
)

// A layout is a way in which a class arrives.
type layout struct {
	path   func(p person, week int) string
	zipped bool
	header string // of the class list
	row    func(p person, week int) string
	upload string
	grade  int // the upload's column
}

func plainRow(p person, _ int) string { return p.name() + "," + p.group + "," + p.login() }

var layouts = map[string]layout{
	"files": {
		path:   func(p person, week int) string { return fmt.Sprintf("%s/%s_week%d.ipynb", p.group, p.name(), week) },
		header: "name,group,username", row: plainRow,
	},
	"folders": {
		path:   func(p person, week int) string { return fmt.Sprintf("%s/%s/week%d.ipynb", p.group, p.name(), week) },
		header: "name,group,username", row: plainRow,
	},
	"Blackboard": {
		path: func(p person, week int) string {
			return fmt.Sprintf("Lab %d_%s_attempt_2026-01-15-10-30-00_work.ipynb", week, p.login())
		},
		zipped: true, header: "name,group,username", row: plainRow,
	},
	"Moodle": {
		// Moodle numbers the class anew for each assignment.
		path: func(p person, week int) string {
			return fmt.Sprintf("%s_%d_assignsubmission_file/work.ipynb", p.name(), p.id^week)
		},
		header: "Identificator,Nume complet,E-mail,Stare,Notă,Nota maximă,Se poate modifica,Trimis,Notat,Comentarii",
		row: func(p person, week int) string {
			return fmt.Sprintf(`Participant %d,%s,%s@example.org,Trimis,,"10,00",Da,-,-,`, p.id^week, p.name(), p.login())
		},
		zipped: true, upload: "moodle-grades.csv", grade: 4,
	},
	"Canvas": {
		path: func(p person, week int) string {
			return fmt.Sprintf("%s_%d_%d%[2]d_work.ipynb", strings.ToLower(p.last+p.first), p.id, week)
		},
		header: "Student,ID,SIS Login ID,Section,week1 (41),week2 (42)\n    Points Possible,,,,\"10,00\",\"10,00\"",
		row: func(p person, _ int) string {
			return fmt.Sprintf(`"%s, %s",%d,%s,%s,,`, p.last, p.first, p.id, p.login(), p.group)
		},
		zipped: true, upload: "canvas-grades.csv", grade: 4,
	},
}

// A course is a teacher's folder.
type course struct {
	*testing.T
	layout
	dir       string
	downloads int
}

func (c *course) read(name string) string {
	return string(testenv.Value(os.ReadFile(filepath.Join(c.dir, name))))
}

func (c *course) rows(name string) [][]string {
	r := csv.NewReader(strings.NewReader(strings.TrimPrefix(c.read(name), "\ufeff")))
	r.FieldsPerRecord = -1
	return testenv.Value(r.ReadAll())
}

// download saves a week's lesson, class list and hand-ins, and returns the arguments that mark them.
func (c *course) download(week int, handedIn ...person) []string {
	lesson, list := fmt.Sprintf("week%d.md", week), c.header
	write(c.T, filepath.Join(c.dir, lesson), fmt.Appendf(nil, weekly, week))
	for _, p := range people {
		list += "\n" + c.row(p, week)
	}
	write(c.T, filepath.Join(c.dir, "class.csv"), []byte(list))

	var archive bytes.Buffer
	z, folder := zip.NewWriter(&archive), fmt.Sprint("handins", week)
	for _, p := range handedIn {
		answer := fmt.Sprintf("Why is it *linear*?\n\n**Because** $2n$, says %s. ![](attachment:a.png)", p.login())
		nb := handIn(filepath.Join(c.dir, lesson), map[string]string{"why": answer})
		nb.Cells[len(nb.Cells)-1].Attachments = map[string]ipynb.Bundle{"a.png": {"image/png": "AAAA"}}
		if data := testenv.Value(nb.Marshal()); c.zipped {
			testenv.Value(testenv.Value(z.Create(c.path(p, week))).Write(data))
		} else {
			write(c.T, filepath.Join(c.dir, folder, c.path(p, week)), data)
		}
	}
	if testenv.Value(0, z.Close()); c.zipped {
		c.downloads++
		folder = fmt.Sprintf("download (%d).zip", c.downloads)
		write(c.T, filepath.Join(c.dir, folder), archive.Bytes())
	}
	return []string{lesson, folder, "--class", "class.csv"}
}

func (c *course) mustGrade(args ...string) string {
	c.Helper()
	output, status := grade(c.T, c.dir, args...)
	if status != 0 {
		c.Fatalf("status %d:\n%s", status, output)
	}
	return output
}

// rowOf returns the row of marks for a person's file.
func (c *course) rowOf(marks string, p person, week int) []string {
	c.Helper()
	for _, row := range c.rows(marks + "/marks.csv") {
		if strings.HasSuffix(filepath.ToSlash(row[5]), c.path(p, week)) {
			return row
		}
	}
	c.Fatalf("no row for %s in\n%s", c.path(p, week), c.read(marks+"/marks.csv"))
	return nil
}

func (c *course) give(marks string, p person, week int, rest string) {
	row := fmt.Sprintf("%q,%s\n", c.rowOf(marks, p, week)[0], rest)
	write(c.T, filepath.Join(c.dir, marks, "points.csv"), []byte(c.read(marks+"/points.csv")+row))
}

// TestTwoWeeks takes a class through two weeks. Ana's namesake hands in the first late, and Zoe not at all.
func TestTwoWeeks(t *testing.T) {
	for name, l := range layouts {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := &course{T: t, layout: l, dir: t.ArtifactDir()}
			c.firstWeek()
			c.secondWeek()
		})
	}
}

func (c *course) firstWeek() {
	// The teacher starts with no class list, so all names change when it comes.
	c.mustGrade(c.download(1, ana, stefan)[:2]...)
	c.give("marks", ana, 1, "why,2.5,Only for Ana")
	c.give("marks", stefan, 1, "why,1")
	c.give("marks", stefan, 1, "scales,0,Not your own")

	output := c.mustGrade(c.download(1, namesake, ana, stefan)...)
	wantMatch(c.T, output, `Marked 3 hand-ins.*\nFound no hand-in for 1 student`)
	for p, want := range map[person]string{ana: "1,2.5,3.5", namesake: "1,,1", stefan: "0,1,1"} {
		row := c.rowOf("marks", p, 1)
		if got := strings.Join(row[1:4], ","); got != want || !strings.Contains(row[0], p.first) {
			c.Errorf("%s has %q, want %s", p.login(), row, want)
		}
		feedback := page(c.dir, "feedback", row[0]+".html")
		wantMatch(c.T, feedback, `(?s)multiplies by 1.*<em>linear</em>.*<strong>Because</strong> <gridbook-math.*`+
			p.login()+`.*src="data:image/png`)
		if strings.Contains(feedback, "Only for Ana") != (p == ana) ||
			strings.Contains(feedback, "changed this mark</strong> from 1 to 0") != (p == stefan) {
			c.Errorf("the feedback for %s is\n%s", p.login(), feedback)
		}
	}
	wantMatch(c.T, c.read("marks/marks.csv"), `Roth.*,,,,handed in nothing,`)
	if pages := testenv.Value(os.ReadDir(filepath.Join(c.dir, "marks", "feedback"))); len(pages) != 3 {
		c.Errorf("the pages are %v", pages)
	}
	if c.upload == "" {
		return
	}
	wantMatch(c.T, output, `gets no mark yet for .*Ana`)
	rows := c.rows("marks/" + c.upload)
	var grades []string
	for _, row := range rows[len(rows)-len(people):] {
		grades = append(grades, row[c.grade])
	}
	if !slices.Equal(grades, []string{"8,75", "", "2,50", ""}) {
		c.Errorf("the site gets %q", rows)
	}
	if c.upload == "moodle-grades.csv" {
		wantMatch(c.T, rows[1][9], `^<p>why \(2.5/3\): Only for Ana</p>$`)
		z := testenv.Value(zip.OpenReader(filepath.Join(c.dir, "marks", "moodle-feedback.zip")))
		defer z.Close()
		feedback := testenv.Value(fs.ReadFile(z, "ana pop 100_100_assignsubmission_file_/feedback-week1.html"))
		if wantMatch(c.T, string(feedback), "Only for Ana"); len(z.File) != 2 {
			c.Errorf("the zip has %d files", len(z.File))
		}
	}
}

func (c *course) secondWeek() {
	args, before := c.download(2, people...), c.read("marks/marks.csv")
	output, status := grade(c.T, c.dir, args...)
	if wantMatch(c.T, output, "marks has the marks for week1: .* -o"); status != 2 || c.read("marks/marks.csv") != before {
		c.Errorf("the status is %d, and the first week's marks are\n%s", status, c.read("marks/marks.csv"))
	}
	args = append(args, "-o", "second")
	c.mustGrade(args...)
	c.give("second", namesake, 2, "why,3")
	c.give("second", stefan, 2, "why,2")
	c.give("second", zoe, 2, "why,0.5")
	c.mustGrade(args...)

	cmd := exec.Command(testenv.Binary(c.T), "gradebook", "marks", "second")
	cmd.Dir = c.dir
	wantMatch(c.T, string(testenv.Value(cmd.CombinedOutput())),
		"4 students in 2 lessons.\nSomething is still to be marked for 2")
	var got []string
	for _, row := range c.rows("gradebook.csv") {
		got = append(got, strings.Join(row[1:], ","))
	}
	want := []string{
		",1.5,1.5,8,,", "1,3,4,8,,", "1,4,5,8,week1: why,", "3.5,1,4.5,8,week2: why,", "week1,week2,total,out of,to mark,note",
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		c.Errorf("the gradebook is\n%s", c.read("gradebook.csv"))
	}
	wantMatch(c.T, c.read("gradebook.html"), `href="second/feedback/[^"]*Roth[^"]*">1.5<`)
}

// TestDoubts has the teacher say whose some hand-ins are, and finds a copy among them.
func TestDoubts(t *testing.T) {
	t.Parallel()
	c := &course{T: t, layout: layouts["Moodle"], dir: t.ArtifactDir()}
	args := c.download(1, ana, stefan)
	const copied = "Doubling what goes in doubles what comes out, and nothing is added to it."
	for name, typed := range map[string]string{"Stefan Ilie": "", "week1": "Zoe Roth"} {
		nb := handIn(filepath.Join(c.dir, args[0]), map[string]string{"why": copied})
		nb.Metadata["gridbook"] = map[string]any{"work": map[string]any{"student": typed}}
		write(t, filepath.Join(c.dir, "late", name+".ipynb"), testenv.Value(nb.Marshal()))
	}
	args = append(args, "late")

	wantMatch(t, c.mustGrade(args...), "Give the student for 3 hand-ins")
	for _, row := range []string{
		`\nweek1,.*typed in it is Zoe Roth \| is this Zoe Roth\?`, `\nZoe Roth,,,,handed in nothing \| week1 may be theirs`,
		`\nStefan Ilie,.*the same student as Ștefan Ilie: which counts`, `\nȘtefan Ilie,.*the same student as Stefan Ilie`,
	} {
		wantMatch(t, c.read("marks/marks.csv"), row)
	}
	wantMatch(t, page(c.dir, "index.html"), `(?s)Stefan Ilie</bdi> and <bdi>week1.*100% shared.*<mark>Doubling`)

	write(t, filepath.Join(c.dir, "marks/points.csv"),
		[]byte("student,question,points\nweek1,why,3\nStefan Ilie,why,1\nȘtefan Ilie,why,0\n"))
	write(t, filepath.Join(c.dir, "marks/matches.csv"), []byte("hand-in,student\nweek1,roth zoe\nȘtefan Ilie,-\n"))
	for range 2 {
		if output := c.mustGrade(args...); strings.Contains(output, "Give the student") {
			t.Error(output)
		}
		wantMatch(t, c.read("marks/moodle-grades.csv"), `Ilie,[^\n]*"5,00"[^\n]*\n[^\n]*Roth,[^\n]*"10,00","10,00"`)
	}
}
