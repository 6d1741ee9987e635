//go:build js && wasm

package main

import (
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"time"

	"gridbook/internal/cell"
	"gridbook/internal/check"
	"gridbook/internal/engine"
	"gridbook/internal/live/index"
	"gridbook/internal/notebook/assignment"
)

// place is how the engine's refusals name a page.
const place = "a page"

// A pageCell is a code cell as it now reads.
type pageCell struct{ ID, Name, Source string }

// writes returns the file of a %%writefile cell, and "" for any other.
func (c pageCell) writes() string {
	if cell.IsGo(c.Source) {
		return ""
	}
	parsed, _ := cell.Parse(c.Name, c.Source)
	for _, cmd := range parsed.Commands {
		if cmd.Name == "%%writefile" && len(cmd.Args) > 0 {
			return path.Clean(cmd.Args[len(cmd.Args)-1])
		}
	}
	return ""
}

// A notebook runs the cells of one page. It keeps none of their text, which comes with
// each call. WebAssembly has one thread and never pre-empts, so it needs no lock.
type notebook struct {
	packages *index.Index
	compiler *compiler
	executor *executor
	host     engine.Host
	session  *engine.Session
	editor   *editor
	lesson   *assignment.Lesson // nil until it is needed

	built       map[string]builtCell // by the cell's id
	written     map[string]string    // by id, the text with which a %%writefile cell last ran
	running     bool
	stopWarming context.CancelFunc
}

// A builtCell is the program that a cell last gave, and the text that it came from.
type builtCell struct {
	program *engine.Built
	cells   []pageCell
}

func newNotebook(packages *index.Index) *notebook {
	dir := path.Join("/", index.Root, packages.Dir)
	for _, folder := range []string{dir, tempDir, valuesDir} {
		makeFolder(folder)
	}
	for _, folder := range packages.Folders {
		makeFolder(path.Join(index.Root, folder))
	}
	n := &notebook{packages: packages, compiler: newCompiler(packages)}
	n.built, n.written = map[string]builtCell{}, map[string]string{}
	n.executor = &executor{compiler: n.compiler, dir: dir}
	n.editor = newEditor(packages)
	n.host = engine.Host{
		Compiler:  n.compiler,
		Executor:  n.executor,
		Store:     store{},
		WriteFile: fileWriter{dir}.write,
		Keep:      packages.Keep,
		Place:     place,
		Version:   packages.Version,
	}
	n.session = engine.NewSession(n.host)
	n.stopWarming = func() {}
	go n.warm(context.Background(), engine.Request{Source: warmUp, Above: []engine.Request{}})
	go func() { _, _ = n.exercises(context.Background()) }() // while the tools work; a check reports any error
	return n
}

// request returns the request for the cell with an id, after those above it.
func request(cells []pageCell, id string) (engine.Request, error) {
	above := []engine.Request{}
	for _, c := range cells {
		req := engine.Request{Name: c.Name, Source: c.Source}
		if c.ID == id {
			req.Above = above
			return req, nil
		}
		above = append(above, req)
	}
	return engine.Request{}, fmt.Errorf("no cell has the id %q", id)
}

// run builds a cell and runs it. For a control it takes the last program, if no cell that it sees has changed.
func (n *notebook) run(ctx context.Context, m message, req engine.Request) ([]check.Verdict, error) {
	n.stopWarming()
	n.running = true
	defer func() { n.running = false }()
	// The tools cannot be interrupted, and a program can be written that takes hours to compile.
	defer context.AfterFunc(ctx, stopTools)()

	p := m.Params
	req.Trace = req.Trace || p.Trace
	own := &call{name: req.Name, stdin: p.Stdin, limit: time.Duration(p.Timeout * float64(time.Second))}
	for i, above := range req.Above {
		// A cell that is run for its values gets neither this one's input, nor a say in its verdicts.
		req.Above[i].Built = func(*engine.Built) { n.executor.call = &call{name: above.Name, limit: own.limit} }
	}
	for _, name := range slices.Sorted(maps.Keys(p.Env)) {
		req.Env = append(req.Env, name+"="+p.Env[name])
	}
	seen := p.Cells[:1+slices.IndexFunc(p.Cells, func(c pageCell) bool { return c.ID == p.ID })]
	req.Built = func(program *engine.Built) {
		n.built[p.ID], n.executor.call = builtCell{program, seen}, own
		post(reply{Call: m.Call, Phase: "running"})
	}

	n.writeFiles(ctx, seen)
	var err error
	if last := n.built[p.ID]; p.Again && slices.Equal(last.cells, seen) {
		req.Built(last.program)
		err = n.session.Rerun(ctx, last.program, req)
	} else {
		post(reply{Call: m.Call, Phase: "building"})
		err = n.session.Execute(ctx, req)
	}
	return own.verdicts, err
}

// writeFiles runs the %%writefile cells above the last of some cells, each once until it is edited:
// a cell needs nothing to be run first. All the cells of one file run together, since some may append.
func (n *notebook) writeFiles(ctx context.Context, cells []pageCell) {
	outdated := map[string]bool{}
	for _, c := range cells {
		if name := c.writes(); name != "" && n.written[c.ID] != c.Source {
			outdated[name], n.written[c.ID] = true, c.Source
		}
	}
	for _, c := range cells[:len(cells)-1] {
		if outdated[c.writes()] {
			// It says what is wrong with it when it is run itself.
			_ = engine.NewSession(n.host).Execute(ctx, engine.Request{Name: c.Name, Source: c.Source})
		}
	}
}

// warmUp is built when the page has loaded. The browser compiles each function of the tools
// when it is first called, and this calls most of those that any program needs.
const warmUp = `
func sum[T int | float64](values map[string][]T) (total T) {
	for _, key := range slices.Sorted(maps.Keys(values)) {
		for i := 0; i < len(values[key]); i++ {
			total += values[key][i] * 2 / 3
		}
	}
	return total
}

%%
fmt.Println(sum(map[string][]int{"a": append([]int{1}, 2)}))
`

// warm builds a cell and runs nothing. A run, or a later cell to warm, ends it after the step that it is at.
func (n *notebook) warm(ctx context.Context, req engine.Request) {
	if n.running {
		return
	}
	n.stopWarming()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	n.stopWarming = stop
	// Steps that nobody waits for any more must not pile up before a run.
	if _, err := await(ctx, host.Get("tools").Call("idle")); err != nil {
		return
	}
	builder := engine.NewSession(engine.Host{Compiler: n.compiler, Keep: n.host.Keep})
	_ = builder.Execute(ctx, req) // The run reports any fault.
}
