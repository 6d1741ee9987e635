package assignment

import (
	"fmt"
	"testing"

	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
)

func TestAnswersFindTheirChecks(t *testing.T) {
	answer := func(name string) string { return "func " + name + "() {\n\t// YOUR CODE HERE\n\tvar local int\n}" }
	check := func(names string) string {
		return "%%\nexercise.Compare(``, boards, func() { use(" + names + ") }, trusted)"
	}
	for name, c := range map[string]struct {
		cells []string
		want  string
	}{
		"one each":    {[]string{answer("f"), check("f"), answer("g"), check("f, g")}, "[[1] [] [3] []]"},
		"two for one": {[]string{answer("f"), check("f"), check("other, local"), check("f")}, "[[1 3] [] [] []]"},
		"one for two": {[]string{answer("f"), answer("g"), check("f, g")}, "[[2] [2] []]"},
		"none":        {[]string{answer("f"), "// exercise.Compare(f)", answer("g"), check("g")}, "[[] [] [3] []]"},
		"by a helper": {[]string{answer("f"), "func h() { f() }", check("h"), check("k")}, "[[2] [] [] []]"},
		"its own":     {[]string{answer("f") + "\n" + check("f")}, "[[0]]"},
	} {
		var cells []ipynb.Cell
		for i, source := range c.cells {
			cells = append(cells, ipynb.Cell{Type: ipynb.Code, ID: fmt.Sprint(i), Source: source})
		}
		checks := make([][]string, len(cells))
		for _, q := range read(t, ipynb.New(cells...)).Questions {
			for _, id := range q.Answers {
				checks[id[0]-'0'] = append(checks[id[0]-'0'], q.Cell.ID)
			}
		}
		if got := fmt.Sprint(checks); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func read(t testing.TB, nb *ipynb.Notebook) *Lesson {
	t.Helper()
	parts, err := edition.Parts(nb)
	if err != nil {
		t.Fatal(err)
	}
	return Read(nb, parts, packages{})
}
