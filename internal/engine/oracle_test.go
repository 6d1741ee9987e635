package engine_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gridbook/internal/engine"
	"gridbook/internal/engine/native"
)

var seed = flag.Uint64("seed", 1, "of the programs that are compared with go run")

// In these forms, {int} is a variable of that kind, {+int} a new one, {=int} the last {int} again, and {n} a number.
// No line both calls a function and reads a variable that it could change: Go leaves that order open.
var (
	// Each is written with var or with :=.
	definitions = []string{
		"{+int} = {n}", "{+int} = {int} + {n}", "{+int} = {func}()", "{+int} = say({int})", "{+int} = {slice}[0]",
		"{+int} = *{pointer}", "{+int}, {+int} = {int}, {n}", "{+float} = {n}.5", "{+float} = {float} / 2",
		"{+slice} = make([]int, 2, 99)", "{+slice} = {slice}[:1]", "{+slice} = append({slice}, {int})",
		"{+map} = map[int]int{0: {int}}", "{+map} = {map}", "{+pointer} = &{int}", "{+pointer} = &{slice}[0]",
		"{+pointer} = &{node}.n", "{+node} = &node{n: {n}}", "{+node} = &node{{int}, {node}}",
		"{+closure} = func() int { {int}++; return {=int} }", "{+closure} = {func}", "{+closure} = {node}.bump",
		"{+int} = {closure}()", "{+error} = errors.New(`no`)", "{+error} = fmt.Errorf(`%w`, {error})",
	}
	declarations = []string{"var {+int} int", "var {+float} float64 = {n}", "var _ = say({int})", "var _ = {func}()"}
	functions    = []string{
		"func {+func}() int { {int}++; return {=int} }", "func {+func}() int { {slice}[0] += {n}; return {n} }",
		"func {+func}() int { return {func}() * 2 }", "func {+func}() int { {map}[{n}]++; return len({=map}) }",
	}
	inits      = []string{"func init_{+init}() { {int} += {n} }", "func init_{+init}() { {slice}[0]++; say({n}) }"}
	statements = []string{
		"{int} = {n}", "{int} += {int}", "{slice}[0] = {int}", "{slice} = append({slice}, {n})", "{map}[{n}] = {int}",
		"*{pointer} += {n}", "{pointer} = &{int}", "{node}.next = {node}", "{node}.bump()", "say({func}())",
		"say({closure}())", "{float}, {+int} := {n}, {n}", "{int}, {+float} := {n}, 1.0", "{closure} = {func}",
		"{closure} = func() int { return {int} }", "for range 2 { {int} *= 2 }", "say({int})", "show({float} / 2)",
		"show({slice}, {map})", "show(errors.Is({error}, {error}), {pointer} == &{int})",
	}
	shown = map[string]string{
		"int": "%s", "float": "%s / 2", "slice": "%s", "map": "%s", "pointer": "*%s", "node": "%s.n", "closure": "%s()",
	}
)

const oraclePrelude = `
type node struct { n int; next *node }
func (p *node) bump() int { p.n++; if p.next != nil { p.next.n++ }; return p.n }
func show(program int, values ...any) { fmt.Println(program, values) }
func say(program, n int) int { show(program, n); return n }
`

// A generator writes one program, both as parts of cells and as the body of a function.
type generator struct {
	*rand.Rand
	id    int
	names map[string][]string // by kind
	count int
	body  string
}

var (
	placeholder = regexp.MustCompile(`\{[+=]?[a-z]+\}`)
	printing    = regexp.MustCompile(`\b(say|show)\(`)
)

// line fills in one of some forms, or returns "" if the program has the variables for none.
func (g *generator) line(forms ...string) string {
	for _, i := range g.Perm(len(forms)) {
		if line := g.fill(forms[i]); line != "" {
			return line
		}
	}
	return ""
}

// spelled returns the definitions with a prefix, and with another operator for their "=".
func spelled(prefix, operator string) (forms []string) {
	for _, form := range definitions {
		forms = append(forms, prefix+strings.Replace(form, "=", operator, 1))
	}
	return forms
}

func (g *generator) fill(form string) string {
	made, last, whole := map[string][]string{}, "", true
	line := placeholder.ReplaceAllStringFunc(form, func(found string) string {
		kind := strings.Trim(found, "{+=}")
		switch names := g.names[kind]; {
		case kind == "n":
			return fmt.Sprint(1 + g.IntN(9))
		case found[1] == '+':
			g.count++
			last = fmt.Sprintf("%s%d_%d", kind, g.id, g.count)
			made[kind] = append(made[kind], last)
		case len(names) == 0:
			whole = false
		case found[1] != '=':
			last = names[g.IntN(len(names))]
		}
		return last
	})
	if !whole {
		return ""
	}
	for kind, names := range made {
		g.names[kind] = append(g.names[kind], names...)
	}
	return printing.ReplaceAllString(line, fmt.Sprintf("$1(%d, ", g.id)) + "\n"
}

// declare returns the program's part of the declarations at the top of a cell.
func (g *generator) declare() (text string) {
	for range 1 + g.IntN(6) {
		var line string
		switch g.IntN(5) {
		case 0:
			line = g.line(functions...)
		case 1:
			line = g.line(declarations...)
		default:
			line = g.line(spelled("var ", "=")...)
		}
		text += line
		if name, rest, ok := strings.Cut(line, "() int {"); ok && strings.HasPrefix(name, "func ") {
			line = strings.TrimPrefix(name, "func ") + " := func() int {" + rest
		}
		g.body += line
	}
	if g.IntN(5) == 0 {
		line := g.line(inits...)
		_, block, _ := strings.Cut(line, "() ")
		text, g.body = text+line, g.body+block
	}
	return text
}

// act returns the program's part of the statements of a cell.
func (g *generator) act() (text string) {
	for range g.IntN(5) {
		switch g.IntN(6) {
		case 0:
			text += g.line(spelled("var ", "=")...)
		case 1:
			text += g.line(spelled("", ":=")...)
		default:
			text += g.line(statements...)
		}
	}
	g.body += text
	return text
}

// report returns statements that show all the program's variables.
func (g *generator) report() (text string) {
	for _, kind := range []string{"int", "float", "slice", "map", "pointer", "node", "closure"} {
		for _, name := range g.names[kind] {
			text += fmt.Sprintf("show(%d, %q, "+shown[kind]+")\n", g.id, name, name)
		}
	}
	g.body += text
	for _, name := range slices.Concat(g.names["func"], g.names["error"]) {
		g.body += "_ = " + name + "\n"
	}
	return text
}

// Cells with no %% give what their lines give in order in one Go program. Linking is what
// takes time, so each cell has a part of many programs, which share no variable.
func TestCellsAgreeWithGoRun(t *testing.T) {
	t.Parallel()
	const programCount, cellCount = 40, 9
	random := rand.New(rand.NewPCG(*seed, 0))
	var programs []*generator
	for id := range programCount {
		programs = append(programs, &generator{Rand: random, id: id, names: map[string][]string{}})
	}
	n := open(t, native.Config{})
	n.want(oraclePrelude, "")
	var got string
	above := []engine.Request{{Name: "prelude", Source: oraclePrelude}}
	var last outcome
	cellsOf := make([]string, programCount)
	for i := range cellCount {
		parts := [][]func(*generator) string{
			{(*generator).declare}, {(*generator).act}, {(*generator).declare, (*generator).act},
		}[random.IntN(3)]
		if i == cellCount-1 {
			parts = []func(*generator) string{(*generator).report}
		}
		var source string
		for j, part := range parts {
			if j > 0 {
				source += "{}\n" // so that the next var is among the statements for every program
			}
			for id, g := range programs {
				text := part(g)
				source, cellsOf[id] = source+text, cellsOf[id]+text
			}
		}
		for id := range cellsOf {
			cellsOf[id] += "-- cell --\n"
		}
		if last = n.run(source); last.err != nil || last.stream("stderr") != "" {
			t.Fatalf("%s\ngave\n%s", source, last)
		}
		got += last.stream("stdout")
		above = append(above, engine.Request{Name: fmt.Sprint("cell ", i), Source: source})
	}
	// A page is asked for the last cell alone, and works out which to run first.
	onPage := n.send(t.Context(), engine.Request{Source: above[cellCount].Source, Above: above[:cellCount]})
	if diff := cmp.Diff(last.String(), onPage.String()); diff != "" {
		t.Errorf("-kernel +page:\n%s", diff)
	}

	whole := "package main\nimport (\"errors\"; \"fmt\")\n" + oraclePrelude + "func main() {\n"
	for _, g := range programs {
		whole += "{\n" + g.body + "}\n"
	}
	path := filepath.Join(t.TempDir(), "main.go")
	write(t, path, whole+"}\n")
	want, err := exec.CommandContext(t.Context(), "go", "run", path).CombinedOutput()
	if err != nil {
		t.Fatalf("go run: %v\n%s", err, want)
	}
	for id := range programs {
		own := regexp.MustCompile(fmt.Sprintf(`(?m)^%d .*\n`, id))
		got, want := own.FindAllString(got, -1), own.FindAllString(string(want), -1)
		if len(want) == 0 || !slices.Equal(got, want) {
			t.Errorf("%s\ngave\n%s\nbut go run gave\n%s", cellsOf[id], got, want)
		}
	}
}
