package engine_test

import (
	"os"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"

	"gridbook/internal/engine"
	"gridbook/internal/engine/native"
)

func TestCellPaysOnlyForValuesThatItReaches(t *testing.T) {
	t.Parallel()
	n := open(t, native.Config{})
	loads := func(source string) (names string) {
		o := n.send(t.Context(), engine.Request{Source: source, Built: func(b *engine.Built) {
			for _, v := range b.Program.Loads {
				names += v.Name
			}
			if strings.Contains(strings.Join(b.Program.Imports, " "), "kept") != (names != "") {
				t.Errorf("%s\nimports %v", source, b.Program.Imports)
			}
		}})
		if o.err != nil {
			t.Fatal(o)
		}
		return names
	}
	n.want("a, b := []int{1}, []int{2}\nc := a[:1]", "")
	for source, want := range map[string]string{
		"println(b[0])": "b",
		"println(c[0])": "ac",
		"func f(a int) int { return a }\n%%\nb := struct{ c int }{c: f(1)}\nprintln(b.c)": "",
	} {
		if got := loads(source); got != want {
			t.Errorf("%s\nloads %q, want %q", source, got, want)
		}
	}
	if got := n.Declarations(); !strings.Contains(got, "// b is kept from cell 1.\nvar b []int\n") {
		t.Errorf("an editor sees\n%s", got)
	}
}

func TestRerunSeesTheValuesFromBeforeItsCell(t *testing.T) {
	t.Parallel()
	n := open(t, native.Config{})
	files := func(want int) {
		t.Helper()
		for runtime.GC(); ; runtime.GC() {
			if entries, _ := os.ReadDir(n.Store().Dir()); len(entries) == want {
				return
			}
			if deadline, ok := t.Deadline(); ok && time.Until(deadline) < time.Minute {
				t.Fatalf("the store never came to hold %d files", want)
			}
			time.Sleep(10 * time.Millisecond)
		}
	}
	const count = "count++\nprint(count)"
	var built *engine.Built
	n.want("count := 0", "")
	n.send(t.Context(), engine.Request{Source: count, Built: func(b *engine.Built) { built = b }})
	n.want(count, "stderr: 2\n")
	n.want(count, "stderr: 3\n")
	files(3) // the latest value, the one that it came from, and the rerun's
	var got string
	if err := n.Rerun(t.Context(), built, engine.Request{Emit: func(e engine.Event) { got += e.(engine.Stream).Text }}); err != nil ||
		got != "1" {
		t.Errorf("the rerun gave %q, %v", got, err)
	}
	n.want(count, "stderr: 4\n")
	n.run("%reset")
	files(0)
}

func TestUnknownNameInAKernel(t *testing.T) {
	t.Parallel()
	open(t, native.Config{}).fail("println(sample)", engine.CompileError,
		"If a cell above declares sample, run the cells above first")
}

func TestCompileOnlyAcceptsAValueOfUnknownType(t *testing.T) {
	t.Parallel()
	n := open(t, native.Config{})
	for _, source := range []string{"side := 8", "func area() int { return side * side }\nprintln(area())"} {
		if o := n.send(t.Context(), engine.Request{Source: source, CompileOnly: true}); o.String() != "" {
			t.Errorf("%s\ngave\n%s", source, o)
		}
	}
}

func TestChartsAndBoundMethodsAreKept(t *testing.T) {
	t.Parallel()
	n := open(t, native.Config{})
	n.want(`type tally struct{ n int }
func (t *tally) add(n int) { t.n += n }
count := &tally{}
add := count.add`, "")
	n.want("add(2)\nprintln(count.n)", "stderr: 2\n")
	for _, figure := range []string{
		"charts.JocHeatmap(joc.Solve(joc.MustParse(joc.Sample)))",
		"charts.Tree(`tree`, charts.Node{Label: `root`})",
	} {
		fresh := n.run("figure := " + figure + "\nfigure")
		if kept := n.run("figure"); kept.err != nil || len(kept.events) != 1 || kept.String() != fresh.String() {
			t.Errorf("%s, once kept, gave\n%.500s", figure, kept)
		}
	}
	const heatmap, except = "charts.Heatmap(`heat`, [][]int{{1, -1}})", ".Except(-1, charts.Solid, `wall`)"
	n.run("figure := " + heatmap)
	both := n.run("display.Show(figure" + except + ", " + heatmap + except + ")")
	if len(both.events) != 2 || !reflect.DeepEqual(both.events[0], both.events[1]) {
		t.Errorf("a kept heat map and a new one, changed alike, gave\n%.500s", both)
	}
	n.run("%rm tally.add")
	n.fail("add(1)", engine.CompileError, "it holds tally.add, which is no longer remembered")
}

// A page runs the cells above by itself, and yet gives what a kernel would.
func TestCellBelowOthersGoesOnFromItsLastRun(t *testing.T) {
	t.Parallel()
	n := open(t, native.Config{})
	cells := []engine.Request{
		{Name: "A", Source: "var side = 8"},
		{Name: "B", Source: "var total = side * side"},
		{Name: "C", Source: "side = 0"},
		{Name: "D", Source: "total++\nprint(total)"},
		{Name: "E", Source: "%%\nprint(total)"},
	}
	var got []string
	for _, i := range []int{4, 3, 3, 3, 4, 1, 3} {
		req := cells[i]
		req.Above, req.Emit = cells[:i], func(e engine.Event) { got = append(got, e.(engine.Stream).Text) }
		if err := n.Execute(t.Context(), req); err != nil {
			t.Fatal(err)
		}
	}
	if got, want := strings.Join(got, " "), "65 65 66 67 67 65"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
