package sandbox

import (
	"context"
	"crypto/sha256"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"

	"gridbook/internal/cell"
	"gridbook/internal/engine/build"
	"gridbook/internal/live/unwind"
)

// A batch is the programs of some tasks, and the modules that they are linked in.
type batch struct {
	box      *Box
	dir      string
	catalog  cell.Catalog
	compiler child
	programs map[string]*program // by the path of their package
	modules  []*child
}

// A program is a cell's, compiled.
type program struct {
	build.Archive
	secret bool // it shares no module with one whose output a student sees

	err    error // of building it
	module *child
	index  uint32 // among the programs of that module
}

// A Task is a goroutine's share of a batch. It runs jobs, one after another.
type Task struct {
	*batch
	await func(*program) bool // returns once the program is linked, or false if the batch has ended
}

// Catalog returns the packages that need no import line. All the tasks of a batch may use it.
func (t *Task) Catalog() cell.Catalog { return t.catalog }

// Batch runs some tasks, one at a time. Each goes on until it needs a new program. When all
// have, their programs are linked together, and the tasks take their next turns.
func (b *Box) Batch(ctx context.Context, tasks []func(*Task)) error {
	dir, err := b.TempDir()
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	s := &batch{box: b, dir: dir, catalog: b.packages.Catalog(ctx), programs: map[string]*program{}}
	s.compiler = b.builder()
	defer func() {
		for _, c := range append(s.modules, &s.compiler) {
			c.stop()
		}
	}()

	var turns []func() (*program, bool)
	for _, task := range tasks {
		next, stop := iter.Pull(func(await func(*program) bool) { task(&Task{s, await}) })
		defer stop()
		turns = append(turns, next)
	}
	for len(turns) > 0 && ctx.Err() == nil {
		wanted := map[bool][]*program{} // by whether they are secret
		turns = slices.DeleteFunc(turns, func(next func() (*program, bool)) bool {
			p, waits := next()
			if waits && !slices.Contains(wanted[p.secret], p) {
				wanted[p.secret] = append(wanted[p.secret], p)
			}
			return !waits
		})
		for _, programs := range wanted {
			s.link(ctx, programs)
		}
	}
	return ctx.Err()
}

func (b *Box) builder() child { return child{box: b, role: role{Library: b.library, Dir: b.dir}} }

// compile returns a cell's program, which is compiled once for all the tasks that have it.
func (s *batch) compile(ctx context.Context, source *cell.Program, secret bool) *program {
	files, imports := source.Files, source.Imports
	if yielding, waits := unwind.InLoops(files); waits {
		files, imports = yielding, append(slices.Clip(imports), unwind.Package)
	}
	hash := fmt.Sprintf("%.12x", sha256.Sum256(fmt.Appendf(nil, "%t %q", secret, files)))
	path := "main/" + hash
	if s.programs[path] == nil {
		p := &program{Archive: build.Archive{Path: path, File: filepath.Join(s.dir, hash+".a"), Imports: imports}, secret: secret}
		p.err = s.compiler.build(ctx, buildOrder{Files: files, Programs: []build.Archive{p.Archive}})
		s.programs[path] = p
	}
	return s.programs[path]
}

// link gives some programs a module. If one of them may be too large for the others, it tries fewer.
func (s *batch) link(ctx context.Context, programs []*program) {
	order := buildOrder{}
	for _, p := range programs {
		order.Programs = append(order.Programs, p.Archive)
	}
	var err error
	if order.Module, err = os.MkdirTemp(s.dir, "module"); err == nil {
		linker := s.box.builder()
		err = linker.build(ctx, order)
		linker.stop()
	}
	if half := len(programs) / 2; err != nil && half > 0 && ctx.Err() == nil {
		s.link(ctx, programs[:half])
		s.link(ctx, programs[half:])
		return
	}
	module := &child{box: s.box, role: role{Module: order.Module}}
	s.modules = append(s.modules, module)
	for i, p := range programs {
		p.module, p.index, p.err = module, uint32(i), err
	}
}
