package jupyter_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/notebook/ipynb"
)

const checkDouble = `exercise.Compare("double", exercise.Boards[int]{Examples: []int{1}}, double,
	func(n int) int { return 2 * n })`

// TestGonbuiMixesWithDisplayOnGoNB runs on the GoNB that --gonb builds, outside any clone.
func TestGonbuiMixesWithDisplayOnGoNB(t *testing.T) {
	t.Parallel()
	testenv.NeedsGoNB(t)
	lesson, err := ipynb.ReadFile(filepath.Join(testenv.Root(), "notebooks", "00-tour.ipynb"))
	check(t, err)
	var alternating []string
	for i := range 50 {
		alternating = append(alternating, fmt.Sprint("theirs", i), fmt.Sprint("ours", i))
	}
	cases := []struct {
		source string
		want   []string // what each output holds
	}{
		{lesson.Cells[1].Source, nil}, // the set-up for a plain GoNB
		{"import \"github.com/janpfeifer/gonb/gonbui\"\n%%\ngonbui.DisplayHtml(`alone`)\ngonbui.Sync()",
			[]string{"alone"}},
		{"import (\n\"gridbook/kernel_ext/display\"\n\"gridbook/kernel_ext/exercise\"\n)\n" +
			"%%\nfor i := range 50 {\ngonbui.DisplayHtml(fmt.Sprint(`theirs`, i))\n" +
			"display.HTML(fmt.Sprint(`ours`, i))\n}\ngonbui.Sync()", alternating},
		{"%%\ndisplay.HTML(`first`)\ngonbui.DisplayHtml(`with no sync`)", []string{"first", "with no sync"}},
		{"%test -test.run=Both\nfunc TestBoth(t *testing.T) { gonbui.DisplayHtml(`theirs`); display.HTML(`ours`) }",
			[]string{"theirs", "ours", "PASS"}},
		{"%rm TestBoth", []string{"TestBoth"}},
		{"func double(n int) int { return n + n }", nil},
		{"func double(n int) int { return undefined }", []string{"undefined", "failed to run"}},
		{"%%\ngonbui.DisplayHtml(`before`)\n" + checkDouble + "\ngonbui.DisplayHtml(`after`)",
			[]string{"before", "GoNB checked the last version of double that compiled", "after"}},
		{"func double(n int) int { os.Exit(3); return 0 }", nil},
		{"%%\ngonbui.DisplayHtml(`before`)\n" + checkDouble, []string{"before", "Not yet"}},
	}
	var cells []ipynb.Cell
	for _, c := range cases {
		cells = append(cells, ipynb.Cell{Type: ipynb.Code, Source: c.source})
	}
	data, err := ipynb.New(cells...).Marshal()
	check(t, err)
	u := newUser(t, "--gonb")
	check(t, os.WriteFile(filepath.Join(u.dir, "mixed.ipynb"), data, 0o644))

	for i, c := range u.execute(".", "--allow-errors", "--ExecutePreprocessor.timeout=120")[0].Cells {
		var got []string
		for j, o := range c.Outputs {
			text := o.Data.Text("text/html") + o.Text + strings.Join(o.Traceback, "\n")
			if want := cases[i].want; j < len(want) && strings.Contains(text, want[j]) {
				text = want[j]
			}
			got = append(got, text)
		}
		if diff := cmp.Diff(cases[i].want, got); diff != "" {
			t.Errorf("%s\n%s", c.Source, diff)
		}
	}
}
