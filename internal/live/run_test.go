package live_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/dev/testenv/browser"
	"gridbook/internal/live"
)

// checkDouble checks a function double, with little time for each number.
const checkDouble = `%%
exercise.Compare("double", exercise.Boards[int]{Examples: []int{1, 2, 3}, Timeout: 2 * time.Second},
	double, func(n int) int { return 2 * n })`

// Each case runs the last of its cells, and what it gives must hold each of the texts.
var runs = []struct {
	name    string
	cells   []string
	options options
	want    []string
}{
	{"text in order", []string{`fmt.Print("é"); fmt.Fprint(os.Stderr, "𝄞"); fmt.Print("!")`}, nil, []string{"é𝄞!"}},
	{"a final expression", []string{"const n = 6", "n * 7"}, nil, []string{"42\n"}},
	{"the latest declaration", []string{"const n = 1", "const n = 2", "n"}, nil, []string{"2\n"}},
	{"arguments", []string{"var s = flag.String(\"s\", \"\", \"\")\n%% -s=ééé\nfmt.Print(*s)"}, nil, []string{"ééé"}},
	{"environment", []string{"%env A=1\n%env B=1", `fmt.Print(os.Getenv("A"), os.Getenv("B"))`},
		options{"env": options{"B": "2"}}, []string{"12"}},
	{"standard input", []string{"%%\nvar a, b int\nfmt.Scan(&a, &b)\nfmt.Print(a+b)"},
		options{"stdin": "20\n22\n"}, []string{"42"}},
	{"goroutines and sleep",
		[]string{"%%\nc := make(chan int)\ngo func() { time.Sleep(1e6); c <- 7 }()\nfmt.Print(<-c)"},
		nil, []string{"7"}},
	{"a data file", []string{"%%\ndata, err := os.ReadFile(\"../data/mots é.txt\")\nfmt.Print(string(data), err)"},
		nil, []string{"un deux<nil>"}},
	{"a file that a cell above writes",
		[]string{"%%writefile n.txt\n7", "%%\ndata, _ := os.ReadFile(\"n.txt\")\nfmt.Print(data)"},
		nil, []string{"[55 10]"}},
	{"the course's own package", []string{`import "course.example/shapes"`, "shapes.Area(6, 7)"}, nil, []string{"42"}},
	{"the lesson's part of the standard library", []string{`adler32.Checksum(nil)`}, nil, []string{"1\n"}},

	{"gonbui, in order and with no sync at the end",
		[]string{"%%\nfor i := range 3 {\ngonbui.DisplayMarkdown(`a`)\nfmt.Print(i)\ndisplay.Markdown(`b`)\n" +
			"gonbui.Sync()\ntime.Sleep(1e6)\n}\ngonbui.DisplayMarkdown(strings.Repeat(`c`, 1e5) + `end`)"},
		nil, []string{"a\n0b\na\n1b\na\n2b\nccc", "cend"}},
	{"GoNB's cache", []string{"cache.Cache(`n`, func() int { return 7 })"}, nil, []string{"7\n"}},
	{"a widget", []string{"widgets.Button(`Go`).Done()"}, nil, []string{"widgets work only in JupyterLab"}},
	{"GoNB's dom", []string{"%%\ndom.Remove(`a`)"}, nil, []string{"dom works only in JupyterLab"}},
	{"a deadlock beside gonbui", []string{"%%\ngonbui.Sync()\n<-make(chan int)"}, nil, []string{"deadlock"}},

	{"broken cells above",
		[]string{"func a() int { return x }", "func b( {", "var c = a()", `import "net/http"`, "1 + 1"},
		nil, []string{"2\n"}},
	{"a broken cell that is needed", []string{"func a() int { return x }", "a()"},
		nil, []string{"CompileError: cell 1, line 1: undefined: x"}},
	{"an import that the page lacks", []string{"http.Get(\"\")"},
		nil, []string{"CompileError: cell 1, line 1: package net/http is not in this page"}},
	{"an internal package", []string{`import "internal/abi"`}, nil, []string{"use of internal package"}},
	{"a package with cgo", []string{"import \"course.example/native\"\n%%\nnative.Do()"},
		nil, []string{"Unsupported: ", "course.example/native cannot run in a page"}},
	{"a shell command", []string{"!ls"}, nil, []string{"Unsupported: ", "a shell command cannot run in a page"}},
	{"a test", []string{"%test\nfunc TestA(t *testing.T) {}"}, nil, []string{"Unsupported: ", "%test cannot run"}},

	{"a panic", []string{"func at(s []int) int {\n\treturn s[3]\n}", "at(nil)"},
		nil, []string{"Panic: panic: runtime error: index out of range [3]", "cell 1, line 2, in at"}},
	{"a deadlock", []string{"%%\n<-make(chan int)"}, nil, []string{"Panic: ", "deadlock"}},
	{"an exit status", []string{"os.Exit(3)"}, nil, []string{"ExitError: cell 1: exit status 3"}},
	{"an endless loop", []string{"%%\nfmt.Print(\"before\")\nfor {}"},
		options{"timeout": 2}, []string{"before", "Timeout: cell 1: stopped after running for 2s"}},
	{"Stop in a loop", []string{"%%\nfmt.Print(\"before\")\nfor {}"},
		options{"stopAt": "running"}, []string{"Interrupted"}},
	{"Stop in a flood", []string{"%%\nfor { fmt.Println(1) }"}, options{"stopAt": "running"}, []string{"Interrupted"}},
	{"Stop in a build", []string{"%%\ncharts.Bars(\"stop\", []int{})\nfor {}"},
		options{"stopAt": "building"}, []string{"Interrupted"}},
	{"endless output", []string{"%%\nfor { fmt.Println(strings.Repeat(\"x\", 99)) }"},
		options{"timeout": 0}, []string{"Output cut off", "OutputLimit"}},
	{"deep recursion",
		[]string{"func f(n int) int {\nif n == 0 { return 0 }\nreturn f(n-1) + 1 }", "f(300000)"},
		nil, []string{"300000"}},
	{"endless recursion", []string{"func f(n int) int { return f(n+1) + 1 }", "f(0)"},
		nil, []string{"Panic: ", "stack overflow", "base case", "cell 1, line 1, in f (again and again)"}},
	{"a huge allocation", []string{"len(make([]byte, 3<<30))"}, nil, []string{"Panic: ", "out of memory"}},

	{"a right answer", []string{"func double(n int) int { return n + n }", checkDouble}, nil, []string{"✓ Passed."}},
	{"a wrong answer", []string{"func double(n int) int { return n * n }", checkDouble}, nil, []string{"✗ Not yet."}},
	{"an answer that loops", []string{"func double(n int) int { for {} }", checkDouble},
		nil, []string{"✗ Not yet.", "2s"}},
	{"an answer that recurses", []string{"func double(n int) int { return double(n) + 1 }", checkDouble},
		nil, []string{"✗ Not yet."}},
}

// writeCourse returns the folder of a module with two packages, one of which needs cgo.
func writeCourse(t *testing.T) string {
	testenv.ModuleGraph(t)
	dir := t.TempDir()
	for name, text := range map[string]string{
		"go.mod":           "module course.example\n\ngo 1.26\n",
		"shapes/shapes.go": "package shapes\n\nfunc Area(w, h int) int { return w * h }\n",
		"native/native.go": "//go:build !wasm\n\npackage native\n\nfunc Do() {}\n",
	} {
		testenv.Must(t, os.MkdirAll(filepath.Join(dir, filepath.Dir(name)), 0o755))
		testenv.Must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
	}
	return dir
}

func TestRunner(t *testing.T) {
	chromium := browser.Start(t)
	page := pageFor(t, writeCourse(t), live.Lesson{
		Cells: []string{"shapes.Area(1, 2)", "adler32.Checksum(nil)", `import "course.example/native"`,
			"widgets.Button(`Go`)", "cache.Reset()"},
		Files:   map[string][]byte{"data/mots é.txt": []byte("un deux")},
		Folders: []string{"week1/out"},
		Dir:     "week1",
	})
	if len(page.Warnings) != 1 || !strings.Contains(page.Warnings[0], "course.example/native will not run") {
		t.Errorf("got the warnings %q, want one about course.example/native", page.Warnings)
	}
	p := tab{chromium.Open(t, writeSite(t, page))}

	t.Run("progress", func(t *testing.T) {
		var shares []float64
		p.call(t, &shares, `async () => { const all = []; await runner.load(f => all.push(f)); return all }`)
		if len(shares) < 5 || !slices.IsSorted(shares) || shares[len(shares)-1] != 1 {
			t.Errorf("got %v, want steps up to 1", shares)
		}
	})
	for _, c := range runs {
		t.Run(c.name, func(t *testing.T) {
			got := p.run(t, c.options, c.cells...).String()
			for _, want := range c.want {
				if !strings.Contains(got, want) {
					t.Errorf("want %q in:\n%s", want, got[max(0, len(got)-1000):])
				}
			}
		})
	}
	for name, test := range map[string]func(*testing.T, tab){
		"faults": testFaults, "verdicts": testVerdicts, "files": testFiles, "rerun": testRerun,
		"values": testValues, "describe": testDescribe, "editing": testEditing,
	} {
		t.Run(name, func(t *testing.T) { test(t, p) })
	}
}

func testFaults(t *testing.T, p tab) {
	r := p.run(t, nil, "func a() int { return x + a() }", "%%\nfmt.Println(a())\nfmt.Println(\"é𝄞\", y)")
	if diff := cmp.Diff([]fault{{"2", 3, 20}, {"1", 1, 23}}, r.Faults); diff != "" {
		t.Errorf("faults, with columns in UTF-16 units (-want +got):\n%s", diff)
	}
}

func testVerdicts(t *testing.T, p tab) {
	for body, want := range map[string]string{"return n + n": "passed", "return n * n": "failed"} {
		r := p.run(t, nil, "func double(n int) int { "+body+" }", checkDouble)
		if got := fmt.Sprint(r.Verdicts); got != "[{double "+want+"}]" {
			t.Errorf("%s: got the verdicts %s, want %s", body, got, want)
		}
	}
}

// What one cell writes, the next reads.
func testFiles(t *testing.T, p tab) {
	p.run(t, nil, "%%writefile out/log.txt\nfirst")
	p.run(t, nil, `%%
f, _ := os.OpenFile("out/log.txt", os.O_WRONLY|os.O_APPEND, 0)
for range 100000 {
	f.WriteString("0123456789")
}`)
	got := p.run(t, nil, `%%
data, _ := os.ReadFile("out/log.txt")
fmt.Printf("%d %q", len(data), data[:8])`).String()
	if want := `1000006 "first\n01"`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}

	// After an edit to either cell, the file has the lines of both, once.
	const read = "%%\ndata, _ := os.ReadFile(\"both.txt\")\nfmt.Print(strings.Fields(string(data)))"
	for _, c := range [][2]string{{"a", "b"}, {"c", "b"}, {"c", "d"}} {
		got := p.run(t, nil, "%%writefile both.txt\n"+c[0], "%%writefile -a both.txt\n"+c[1], read).String()
		if want := fmt.Sprint(c); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// A cell first runs those that its values come from, once until they are edited.
func testValues(t *testing.T, p tab) {
	cells := []string{"roll := []int{rand.Int(), 1}\nfmt.Print(\"above\")", "roll[1]++", "%%\nfmt.Print(roll)"}
	first := p.run(t, nil, cells...).String()
	if !regexp.MustCompile(`^\[\d+ 2\]$`).MatchString(first) {
		t.Fatalf("got %s, want a number and 2", first)
	}
	cells[1] = "roll[1] += 5"
	if got, want := p.run(t, nil, cells...).String(), strings.Replace(first, " 2]", " 6]", 1); got != want {
		t.Errorf("after an edit got %s, want %s", got, want)
	}

	for _, want := range []string{"65", "66", "67"} {
		if got := p.run(t, nil, "var side = 8", "total := side * side", "total++\nfmt.Print(total)").String(); got != want {
			t.Errorf("a cell that is run again gave %s, want %s", got, want)
		}
	}

	var got []string
	p.call(t, &got, `async (sources) => {
		const described = await runner.describe(cellsOf(sources));
		const { candidates } = await runner.complete(cellsOf([...sources, "rol"]), "4", 3);
		return [...described[2].uses, candidates[0]?.text, candidates[0]?.detail];
	}`, cells)
	if want := []string{"1", "2", "roll", "[]int"}; !slices.Equal(got, want) {
		t.Errorf("the last cell's uses and the value's completion are %q, want %q", got, want)
	}
}

func testRerun(t *testing.T, p tab) {
	const show = "%%\nfmt.Print(n, os.Getenv(\"V\"))"
	for _, c := range [][3]string{{"1", "a", "1a"}, {"1", "b", "1b"}, {"2", "b", "2b"}} {
		got := p.run(t, options{"again": true, "env": options{"V": c[1]}}, "const n = "+c[0], show).String()
		if got != c[2] {
			t.Errorf("got %q, want %q", got, c[2])
		}
	}
}

func testDescribe(t *testing.T, p tab) {
	type description struct {
		Unrunnable string
		ReadsInput bool
		Uses       []string
	}
	var got []description
	p.call(t, &got, `(cells) => runner.describe(cellsOf(cells))`, []string{
		"func read() (n int) { fmt.Scan(&n); return }", "const unused = 1", "!ls", "%%\nfmt.Println(read())",
	})
	want := description{"", true, []string{"1"}}
	if len(got) != 4 || !cmp.Equal(got[3], want) || got[2].Unrunnable == "" {
		t.Errorf("got %+v, want the third cell unrunnable, and the last %+v", got, want)
	}

	p.call(t, &got, `(cells) => runner.describe(cellsOf(cells))`, []string{
		"%%writefile out/a.txt\n1", "%%writefile b.txt\n2", "%env A=1", "%env B=2",
		`func load() { os.ReadFile("out/a.txt") }`, "%%\nload()\nos.Getenv(\"B\")",
	})
	if want := []string{"1", "4", "5"}; !slices.Equal(got[5].Uses, want) {
		t.Errorf("a cell that names a file and a variable uses %q, want %q", got[5].Uses, want)
	}
}

// Completion and gofmt answer while a program runs.
func testEditing(t *testing.T, p tab) {
	var got []string
	p.call(t, &got, `async () => {
		const loop = cellsOf(["%%\nfor {}"]);
		const stop = new AbortController(), { signal } = stop;
		await new Promise(running => runner.run(loop, "1", {signal, onPhase: p => p === "running" && running()}));
		const complete = async (text) => {
			const c = await runner.complete(cellsOf(["type point struct{ across int }", text]), "2", text.length);
			return text.slice(0, c.from) + c.candidates[0]?.text;
		};
		const all = await Promise.all(['_ = "𝄞" + tromino.MustSo', "point{}.ac", "shapes.Ar"].map(complete));
		all.push(await runner.format("%%\nx:=1+ 2"), await runner.format("x:=("));
		stop.abort();
		return all;
	}`)
	want := []string{`_ = "𝄞" + tromino.MustSolve`, "point{}.across", "shapes.Area", "%%\nx := 1 + 2", "x:=("}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
