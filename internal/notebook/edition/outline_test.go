package edition_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
)

func cell(kind, source string, tags ...any) ipynb.Cell {
	return ipynb.Cell{Type: kind, Source: source, Metadata: map[string]any{"tags": tags}}
}

func graded(c ipynb.Cell, settings map[string]any) ipynb.Cell {
	c.Metadata["nbgrader"] = settings
	return c
}

const (
	exercise = "// Doubles n.\nfunc double(n int) int {\n\t// BEGIN SOLUTION\n\treturn secret\n\t// END SOLUTION\n}"
	question = "Why?\n\n<!-- BEGIN SOLUTION -->\nsecret\n<!-- END SOLUTION -->"
	hidden   = "// BEGIN HIDDEN TESTS\nsecret()\n// END HIDDEN TESTS"
)

func TestOutline(t *testing.T) {
	cases := []struct {
		cell ipynb.Cell
		want string
	}{
		{cell(ipynb.Markdown, "# Title"), "given 1"},
		{cell(ipynb.Code, exercise), "code 1"},
		{cell(ipynb.Markdown, question, "points-2.5"), "written 2.5"},
		{cell(ipynb.Code, "check()\n"+hidden, "Points_3"), "given 3 tests"},
		{cell(ipynb.Code, "%%\n"+hidden), "hidden 1 tests"},
		{cell(ipynb.Code, "secret()", "hidden-tests"), "hidden 1 tests"},
		{cell(ipynb.Code, "// HIDDEN\nsecret()"), "hidden 1 tests"},
		{cell(ipynb.Code, "## Hidden Test ##\nsecret()"), "hidden 1 tests"},
		{cell(ipynb.Code, "secret()", "teacher-only"), "hidden 1"},
		{cell(ipynb.Code, "secret()", "solution,hide-input", "thumbnail"), "hidden 1"},
		{cell(ipynb.Markdown, "secret", "remove-cell"), "hidden 1"},
		{cell(ipynb.Code, "setUp()", "remove-cell", "resolution"), "given 1"},
		{graded(cell(ipynb.Code, hidden), map[string]any{
			"grade": true, "grade_id": "q1", "points": json.Number("4"), "checksum": "secret",
		}), "given 4 q1 tests"},
		{cell(ipynb.Code, "// IGNORE\nsecret()"), "hidden 1"},
		{cell(ipynb.Markdown, "<!-- secret -->"), "hidden 1"},
		{cell(ipynb.Raw, "# BEGIN QUESTION\nname: secret"), "hidden 1"},
		{cell(ipynb.Raw, "# BEGIN SOLUTION"), "hidden 1"},
		{cell(ipynb.Markdown, "secret"), "written 1"},
		{cell(ipynb.Markdown, "```otter\n# END SOLUTION\n```"), "hidden 1"},
		{cell(ipynb.Raw, "# BEGIN TESTS"), "hidden 1"},
		{cell(ipynb.Code, "secret()"), "hidden 1 secret tests"},
		{cell(ipynb.Raw, "# END TESTS"), "hidden 1"},
		{cell(ipynb.Markdown, "**Solution:** secret"), "written 1"},
		{cell(ipynb.Raw, "# END QUESTION"), "hidden 1"},
	}
	var cells []ipynb.Cell
	for _, c := range cases {
		cells = append(cells, c.cell)
	}
	nb := ipynb.New(cells...)
	parts, err := edition.Outline(nb)
	if err != nil {
		t.Fatal(err)
	}
	for i, p := range parts {
		got := strings.TrimSpace(fmt.Sprint(p.Role, " ", p.Points, " ", p.GradeID))
		if p.HiddenTests {
			got += " tests"
		}
		if got != cases[i].want {
			t.Errorf("%q: got %q, want %q", p.Teacher.Source, got, cases[i].want)
		}
		if p.HiddenTests && strings.Contains(p.Public, "secret") {
			t.Errorf("hidden tests are left in %q", p.Public)
		}
		if info := edition.Describe(p.Student); p.Role != edition.Hidden && info != p.Info {
			t.Errorf("%q: the student's cell is %+v, want %+v", p.Teacher.Source, info, p.Info)
		}
	}
	student, err := edition.Apply(nb, edition.Student)
	if err != nil {
		t.Fatal(err)
	}
	if got := string(marshal(t, student)); strings.Contains(got, "secret") {
		t.Errorf("a secret is in:\n%s", got)
	}
}

func TestOttersQuestions(t *testing.T) {
	const own = "/* // BEGIN TEST CONFIG\npoints: 4\n*/ // END TEST CONFIG\ncheck()"
	for _, c := range []struct {
		settings, answer string
		tests            []string
		want             string
	}{
		{"name: q", exercise, []string{"a()", "b()"}, "q 0.5, q 0.5"},
		{"name: q\npoints: 6", exercise, []string{"a()", own, "b()"}, "q 1, q 4, q 1"},
		{"name: q\npoints: [2, 3]", exercise, []string{"a()", "b()"}, "q 2, q 3"},
		{"name: why\npoints: 3\nmanual: true", exercise, nil, "why 3"},
		{"name: q\npoints: 3", exercise, []string{own}, "no less than its tests have"},
		{"name: q\npoints: many", exercise, nil, "expected a number"},
		{"name: q\nall_or_nothing: true", exercise, []string{"a()", "b()"}, "all_or_nothing is not supported"},
		{"name: q", "var given = 1", nil, "marks no solution"},
	} {
		raw := func(source string) ipynb.Cell { return cell(ipynb.Raw, "# "+source) }
		cells := []ipynb.Cell{
			raw("BEGIN QUESTION\n" + c.settings), raw("BEGIN SOLUTION"), cell(ipynb.Code, c.answer), raw("END SOLUTION"),
			raw("BEGIN TESTS"),
		}
		for _, test := range c.tests {
			cells = append(cells, cell(ipynb.Code, test))
		}
		parts, err := edition.Outline(ipynb.New(append(cells, raw("END TESTS"), raw("END QUESTION"))...))
		var graded []string
		for _, p := range parts {
			if p.HasPoints {
				graded = append(graded, fmt.Sprint(p.GradeID, " ", p.Points))
			}
		}
		if got := strings.Join(graded, ", "); got != c.want && (err == nil || !strings.Contains(err.Error(), c.want)) {
			t.Errorf("%q: got %q, %v; want %q", c.settings, got, err, c.want)
		}
	}
}

func TestTagsThatResembleASecretAreRefused(t *testing.T) {
	for _, tag := range []string{
		"solutions", "soluton", "soultion", "solution hide-input", "exercise-solution",
		"hidden-test", "teacher", "points3",
	} {
		nb := ipynb.New(cell(ipynb.Code, "secret()", tag))
		if _, err := edition.Apply(nb, edition.Student); err == nil || !strings.Contains(err.Error(), "cell 1") {
			t.Errorf("%s: got %v, want an error that names the cell", tag, err)
		}
		if _, err := edition.Apply(nb, edition.Teacher); err != nil {
			t.Errorf("%s: the teacher's edition: %v", tag, err)
		}
	}
}

func TestAnswersKeepTheirIDs(t *testing.T) {
	answers := func(e edition.Edition, cells ...ipynb.Cell) (ids []string) {
		nb, err := edition.Apply(ipynb.New(cells...), e)
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range nb.Cells {
			if role := edition.Describe(c).Role; role == edition.CodeAnswer || role == edition.WrittenAnswer {
				ids = append(ids, c.ID)
			}
		}
		return ids
	}
	want := []string{"answer-written", "answer-double", "answer-double-written", "answer-double-written-2"}
	why := cell(ipynb.Markdown, question)
	reworded := strings.NewReplacer("Why", "How", "Doubles", "Twice", "secret", "2 * n").Replace
	for _, got := range [][]string{
		answers(edition.Student, why, cell(ipynb.Code, exercise), why, why),
		answers(edition.Teacher, cell(ipynb.Markdown, "New"), why, cell(ipynb.Code, reworded(exercise)),
			cell(ipynb.Code, hidden), cell(ipynb.Markdown, reworded(question)), why),
	} {
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	}
}

func TestApplyToFile(t *testing.T) {
	const source = "package p\n\nimport \"strings\"\n\nfunc Up(s string) string {\n" +
		"\t// BEGIN SOLUTION\n\treturn strings.ToUpper(s)\n\t// END SOLUTION\n}\n"
	const want = "package p\n\n\nfunc Up(s string) string {\n" +
		"\t// YOUR CODE HERE\n\tpanic(\"not written yet\")\n}\n"
	if got, err := edition.ApplyToFile("p.go", []byte(source)); err != nil || string(got) != want {
		t.Errorf("got %v and:\n%s", err, got)
	}
	_, err := edition.ApplyToFile("notes.txt", []byte("a\n# BEGIN SOLUTON\nsecret"))
	if err == nil || !strings.HasPrefix(err.Error(), "notes.txt:2:") {
		t.Errorf("got %v, want an error at notes.txt:2", err)
	}
}
