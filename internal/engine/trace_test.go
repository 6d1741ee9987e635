package engine_test

import (
	"bytes"
	"compress/flate"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/tools/txtar"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/engine"
	"gridbook/internal/engine/native"
)

// A recorded is as much of a trace as these tests read.
type recorded struct {
	Cells     []struct{ Lines map[int]string }
	Variables []string
	Sites     []struct {
		Line      int
		Variables []int
	}
	Nodes []struct {
		Site   int
		Values []any
	}
	Steps []struct {
		Frames  []int
		Event   string
		Results []any
	}
	Printed []struct {
		Step int
		Text string
	}
	Limit            int
	Stopped, Running bool
	Error            string
	Verdict          *struct {
		Message string
		Facts   []struct{ Label, Value string }
	}
}

var traceData = regexp.MustCompile(`\{"v":2,.*?\}`)

func traceIn(e engine.Event) *recorded {
	d, _ := e.(engine.Display)
	html, _ := d.Data["text/html"].(string)
	var saved struct{ Trace []byte }
	if json.Unmarshal([]byte(traceData.FindString(html)), &saved) != nil {
		return nil
	}
	r := new(recorded)
	if err := json.NewDecoder(flate.NewReader(bytes.NewReader(saved.Trace))).Decode(r); err != nil {
		panic(err)
	}
	return r
}

// withoutTraces returns an outcome's traces, and all else.
func (o outcome) withoutTraces() (rest outcome, traces []*recorded) {
	rest.err = o.err
	for _, e := range o.events {
		if r := traceIn(e); r != nil {
			traces = append(traces, r)
		} else {
			rest.events = append(rest.events, e)
		}
	}
	return rest, traces
}

// String lists the steps, each as its line and its scalars. Of many, it gives the last few.
func (r *recorded) String() string {
	var b strings.Builder
	for i, step := range r.Steps {
		if len(r.Steps) > 60 && i < len(r.Steps)-4 {
			continue
		}
		for _, p := range r.Printed {
			if p.Step == i {
				fmt.Fprintf(&b, "printed %q\n", p.Text)
			}
		}
		frame := r.Nodes[step.Frames[0]]
		site := r.Sites[frame.Site]
		fmt.Fprintf(&b, "%d: line %d", i+1, site.Line)
		for j, value := range frame.Values {
			if text, ok := value.(string); ok {
				fmt.Fprintf(&b, " %s=%s", r.Variables[site.Variables[j]], text)
			}
		}
		if step.Event != "" {
			fmt.Fprint(&b, " ", step.Event, step.Results)
		}
		b.WriteString("\n")
	}
	if r.Limit > 0 || r.Stopped || r.Error != "" {
		fmt.Fprintf(&b, "limit %d, stopped %t, error %q\n", r.Limit, r.Stopped, r.Error)
	}
	if r.Verdict != nil {
		fmt.Fprintf(&b, "%v\n", *r.Verdict)
		for _, c := range r.Cells {
			fmt.Fprintf(&b, "code %v\n", c.Lines)
		}
	}
	return b.String()
}

// both runs a cell plainly in one notebook and traced in another, and returns its traces.
func both(t *testing.T, plain, traced *notebook, source string) []*recorded {
	t.Helper()
	want := plain.run(source).String()
	rest, traces := traced.send(t.Context(), engine.Request{Source: source, Trace: true}).withoutTraces()
	// A failed check has an id that is new each time, and offers a trace only if it is not one.
	varying := regexp.MustCompile(`gridbook-check-\w+|\\u003cdiv class=\\"gridbook-watch.*?/div\\u003e`)
	if got := rest.String(); varying.ReplaceAllString(got, "") != varying.ReplaceAllString(want, "") {
		t.Errorf("%s\ngives, traced,\n%s\nand plainly\n%s", source, got, want)
	}
	return traces
}

// TestTraces runs the cells of testdata/trace as a notebook. The "steps" after a cell are its traces.
func TestTraces(t *testing.T) {
	t.Parallel()
	const path = "testdata/trace/steps.txtar"
	want := testenv.Value(txtar.ParseFile(path))
	got := &txtar.Archive{Comment: want.Comment}
	plain, traced := open(t, native.Config{Batch: true}), open(t, native.Config{Batch: true})
	for _, f := range want.Files {
		if f.Name == "cell" {
			got.Files = append(got.Files, f)
			for _, r := range both(t, plain, traced, strings.TrimSuffix(string(f.Data), "\n")) {
				got.Files = append(got.Files, txtar.File{Name: "steps", Data: []byte(r.String())})
			}
		}
	}
	if text := string(txtar.Format(got)); *update {
		write(t, path, text)
	} else if text != string(txtar.Format(want)) {
		t.Errorf("%s would be:\n%s", path, text)
	}
}

// The traced copy is slower, and might run out of time where the answer does not.
func TestAVerdictIsNotFromTheTracedCopy(t *testing.T) {
	t.Parallel()
	const source = `%trace
func isCopy(int) bool { path, _ := os.Executable(); return path == os.Getenv("GRIDBOOK_TRACED") }
%%
exercise.Compare("isCopy", exercise.Boards[int]{Examples: []int{1}}, isCopy, func(int) bool { return false })`
	rest, traces := open(t, native.Config{}).send(t.Context(), engine.Request{Source: source}).withoutTraces()
	if shown := fmt.Sprint(rest.events); len(traces) != 1 || !strings.Contains(shown, "Passed") {
		t.Errorf("got %s and %v", shown, traces)
	}
}

func TestAnEndlessCellShowsItsFirstSteps(t *testing.T) {
	t.Parallel()
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	o := open(t, native.Config{}).send(ctx, engine.Request{Source: "%trace\n%%\nfor {\n}", Emit: func(e engine.Event) {
		if r := traceIn(e); r != nil && r.Running {
			interrupt()
		}
	}})
	_, traces := o.withoutTraces()
	if len(traces) != 2 || traces[1].Limit != 5000 || traces[1].Error == "" || !o.events[1].(engine.Display).Update {
		t.Errorf("got %v", traces)
	}
}

// statementForms are what random functions are made of. S stands for more statements, E for an
// expression, and L for a new label.
var statementForms = []string{
	"x += E", "y = E", "note(E)", "s = append(s, E)", "s[E&3] = E", "m[E&7]++", "p := &x; *p ^= E",
	"{ x := E; S; note(x) }", "{ const y = 3; note(y) }", "{ type s struct{ x int }; note(s{x: y}.x) }",
	"if z := E; z > y {\nS\n} else if x := z; x&1 == 0 { S } else { S }",
	"for i := 0; i < 2; i++ {\nlater = append(later, func() { note(i) })\nS\n}",
	"L: for i, v := range s[:2] { for range 2 { if (x+v)&1 == i { continue L }; S } }",
	"for v := range slices.Values(s[:2]) { S; if v > x { break } }",
	"switch E & 3 {\ncase 0: S; fallthrough\ncase 1:\ndefault: S\n}",
	"switch v := any(E).(type) { case string: note(len(v)); case int: y = v; S }",
	"{ c := make(chan int, 1); c <- E; select { case x := <-c: note(x); S; default: } }",
	"{ n := 0\nL: n++; { S }; if n < 2 { goto L } }",
	"defer func() { r += E; if e := recover(); e != nil { fmt.Println(e) } }()", "defer note(E)",
	"func() {\nS\n}()", "if x&7 == 0 { return }", "if y&15 == 1 { note(s[x|64]) }",
}

var expressionForms = []string{
	"x", "y + 1", "total", "len(s)", "m[x&7]", "same(x) * 3", "first(pair(y))", "counter.add(x & 3)",
	"func(y int) int { return x - y }(2)",
}

const tracePrelude = `var total int
var later []func()
var counter tally
type tally struct{ n int }
func (t *tally) add(n int) int { t.n += n; return t.n }
func note(n int) { total = total*31 + n }
func same[T any](v T) T { return v }
func pair(n int) (_ int, _ error) { return n, nil }
func first(n int, _ error) (int) { return n }
func try(f func(int) int) {
	defer func() {
		_, _, line, _ := runtime.Caller(3)
		fmt.Println(recover(), line, total)
	}()
	fmt.Println(f(total & 7))
	for _, f := range later { f() }
}
`

// TestTracingChangesNothing runs random functions, all in one cell, plainly and traced. The last
// ones run past the limit, and the cell ends in a panic.
func TestTracingChangesNothing(t *testing.T) {
	t.Parallel()
	random, labels := rand.New(rand.NewPCG(*seed, 25)), 0
	holes := regexp.MustCompile(`\b[SE]\b`)
	var statements func(depth int) string
	statements = func(depth int) string {
		var list []string
		for range 1 + random.IntN(2+2*depth/3) {
			form := statementForms[random.IntN(len(statementForms))]
			if depth == 0 {
				form = statementForms[random.IntN(6)]
			}
			labels++
			form = regexp.MustCompile(`\bL\b`).ReplaceAllString(form, fmt.Sprint("label", labels))
			list = append(list, "{"+holes.ReplaceAllStringFunc(form, func(hole string) string {
				if hole == "E" {
					return "(" + expressionForms[random.IntN(len(expressionForms))] + ")"
				}
				return statements(depth - 1)
			})+"}")
		}
		return strings.Join(list, []string{"\n", ";"}[random.IntN(2)])
	}
	source, main := tracePrelude, "%%\n"
	for i := range 40 {
		const form = "func f%d(x int) (r int) {\ny, s, m := 1, []int{1, 2, 3, 4}, map[int]int{}\n" +
			"%s\nreturn x + y + len(s) + len(m)\n}\n"
		source, main = source+fmt.Sprintf(form, i, statements(3)), main+fmt.Sprintf("try(f%d)\n", i)
	}
	source += "func all() {\n" + main[3:] + "}\n%%\nfor range 8 { all() }\nfunc() { same(later)[-total&0+len(later)]() }()"
	traces := both(t, open(t, native.Config{Batch: true}), open(t, native.Config{Batch: true}), source)
	if len(traces) != 1 || traces[0].Limit == 0 || !slices.ContainsFunc(traces[0].Printed, func(p struct {
		Step int
		Text string
	}) bool {
		return strings.Contains(p.Text, "<nil>")
	}) {
		t.Errorf("the functions did not run to the limit: %v", traces)
	}
}

// BenchmarkTrace times new cells plainly and traced, turn about: one that fills a 20×20 table in
// 2,000 steps, and one that goes on for 30 million calls past the limit.
func BenchmarkTrace(b *testing.B) {
	for _, kind := range []struct{ name, source string }{
		{"table", "%%\nvar t [20][20]int\nfor i := range 20 { for j := range 20 {\n" +
			"sum := i + j\nsum *= 3\nsum %= NEW\nt[i][j] = sum\n} }\nfmt.Println(t[19][19])"},
		{"long", "func fib(n int) int {\nif n < 2 { return n }\nreturn fib(n-1) + fib(n-2)\n}\n%%\nfmt.Println(fib(35), NEW)"},
	} {
		b.Run(kind.name, func(b *testing.B) {
			s := testenv.Value(native.New(native.Config{Library: testenv.Root(), Dir: b.TempDir()}))
			defer s.Close()
			run := func(trace bool) float64 {
				start := time.Now()
				source := strings.ReplaceAll(kind.source, "NEW", fmt.Sprint(start.UnixNano()))
				testenv.Must(b, s.Execute(b.Context(), engine.Request{Source: source, Trace: trace}))
				return 1000 * time.Since(start).Seconds()
			}
			run(false)
			run(true)
			var plain, traced float64
			for b.Loop() {
				plain, traced = plain+run(false), traced+run(true)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(plain/float64(b.N), "plain-ms")
			b.ReportMetric(traced/float64(b.N), "traced-ms")
			b.ReportMetric(traced/plain, "ratio")
		})
	}
}
