package judge

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"gridbook/internal/cell"
	"gridbook/internal/check"
	"gridbook/internal/engine"
	"gridbook/internal/engine/native"
	"gridbook/internal/engine/proc"
	"gridbook/internal/notebook/assignment"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
	"gridbook/kernel_ext/exercise/contest"
)

// A Lesson is the problem that a notebook gives to exercise.Submit. Its suite runs
// that cell for each question, until the lesson is closed or its context is done.
type Lesson struct {
	Suite contest.Suite

	notebook *ipynb.Notebook
	session  *native.Session
	guard    *proc.Guard
	check    submitting
	reply    contest.Reply
}

// A submitting is a cell that calls exercise.Submit.
type submitting struct {
	ipynb.Cell
	graph *cell.Graph
	built *engine.Built
}

// questionTime bounds one run of a lesson's cell.
const questionTime = 10 * time.Minute

// OpenLesson makes the tests of a lesson's check. Its name may be "" if there is only one. From
// a teacher's edition it takes the random tests that marking would, which students cannot know.
func OpenLesson(ctx context.Context, nb *ipynb.Notebook, config native.Config, name string) (_ *Lesson, err error) {
	l := &Lesson{notebook: nb}
	if l.guard, err = proc.NewGuard(); err != nil {
		return nil, err
	}
	config.Batch = true
	if l.session, err = native.New(config); err == nil {
		err = l.open(ctx, config.Dir, name)
	}
	if err != nil {
		l.Close()
		return nil, err
	}
	return l, nil
}

// Close ends the lesson's session, and removes its files.
func (l *Lesson) Close() {
	if l.session != nil {
		_ = l.session.Close()
	}
	_ = l.guard.Close()
}

func (l *Lesson) open(ctx context.Context, dir, name string) error {
	parts, err := edition.Parts(l.notebook)
	if err != nil {
		return err
	}
	compiler, err := l.session.Compiler(ctx)
	if err != nil {
		return err
	}
	catalog := compiler.Catalog(ctx)
	checks, err := l.findChecks(ctx, catalog)
	if err != nil {
		return err
	}
	switch names := slices.Sorted(maps.Keys(checks)); {
	case len(names) == 0:
		return fmt.Errorf("%s has no problem to judge: expected a cell that calls exercise.Submit", l.notebook.Name)
	case name == "" && len(names) == 1:
		name = names[0]
	case checks[name].built == nil:
		return fmt.Errorf("%s submits %s: choose one of those with --check", l.notebook.Name, strings.Join(names, ", "))
	}
	l.check = checks[name]

	exercises, seed := assignment.Read(l.notebook, parts, catalog), 0
	if edition.Differ(l.notebook) {
		seed = exercises.Seed()
	}
	ask := func(q contest.Question) (contest.Reply, error) {
		q.Check, q.Seed = name, seed
		replies, err := l.ask(l.check.Cell, q, func(req engine.Request) error { return l.session.Rerun(ctx, l.check.built, req) })
		if err != nil || len(replies) == 0 {
			return contest.Reply{}, cmp.Or(err, fmt.Errorf("the cell did not submit %s when it was run again", name))
		}
		return replies[len(replies)-1], nil
	}
	if l.reply, err = ask(contest.Question{}); err != nil {
		return err
	}
	if r := l.reply; r.Dir == "" {
		l.Suite = r.Suite(ask)
	} else {
		if !filepath.IsAbs(r.Dir) {
			r.Dir = filepath.Join(dir, r.Dir)
		}
		folder := contest.In(r.Dir)
		folder.Files, folder.TimeLimit = r.Files, r.TimeLimit
		l.Suite, err = contest.SuiteOf(folder, seed)
	}
	for _, q := range exercises.Questions {
		if q.Cell.Number == l.check.Number {
			l.Suite.Statement = cmp.Or(l.Suite.Statement, q.Statement)
		}
	}
	return err
}

// findChecks runs each cell that submits a program, for the names that it gives. Of two with one name the later counts.
func (l *Lesson) findChecks(ctx context.Context, catalog cell.Catalog) (map[string]submitting, error) {
	checks := map[string]submitting{}
	above := []engine.Request{}
	var cells []*cell.Cell
	for _, c := range l.notebook.Cells {
		if c.Type != ipynb.Code || c.HasTag("skip-execution") {
			continue
		}
		name := fmt.Sprint("cell ", c.Number)
		parsed, _ := cell.Parse(name, c.Source) // one that does not parse is reported if it is needed
		cells = append(cells, parsed)
		if s := (submitting{Cell: c, graph: cell.NewGraph(cells, catalog)}); parsed.HasMain() && s.graph.Submits() {
			replies, err := l.ask(c, contest.Question{}, func(req engine.Request) error {
				req.Above, req.Built = above, func(built *engine.Built) { s.built = built }
				return l.session.Execute(ctx, req)
			})
			if err != nil {
				return nil, err
			}
			for _, r := range replies {
				checks[r.Check] = s
			}
		}
		above = append(above, engine.Request{Name: name, Source: c.Source})
	}
	return checks, nil
}

// ask puts a question to a cell, and returns the reply of each Submit that has one.
func (l *Lesson) ask(c ipynb.Cell, q contest.Question, run func(engine.Request) error) (replies []contest.Reply, err error) {
	dir, err := l.guard.TempDir()
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	file := filepath.Join(dir, "question")
	question, _ := json.Marshal(q) // plain data cannot fail
	if err := os.WriteFile(file, question, 0o600); err != nil {
		return nil, err
	}
	err = run(engine.Request{
		Name: fmt.Sprint("cell ", c.Number), Source: c.Source, Timeout: questionTime,
		Env: []string{contest.Variable + "=" + file}, Emit: func(engine.Event) {},
	})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", l.notebook.Where(c, 1), err)
	}
	written, _ := os.ReadFile(file + contest.ReplySuffix) // there is none if no Submit was reached
	for line := range strings.Lines(string(written)) {
		var r contest.Reply
		if err := json.Unmarshal([]byte(line), &r); err != nil {
			return nil, err
		}
		if r.Error != "" {
			return nil, fmt.Errorf("%s: cell %d: %s", l.notebook.Where(c, 1), c.Number, r.Error)
		}
		replies = append(replies, r)
	}
	return replies, nil
}

// SaveProgram saves the function that the lesson submits as a file, which lasts until the lesson is closed.
func (l *Lesson) SaveProgram() (path string, err error) {
	text, err := l.check.graph.Standalone(l.reply.Program, cell.OnStreams)
	if err == nil && strings.Contains(text, check.StubPanic) {
		err = errors.New("it is not written yet")
	}
	if err != nil {
		return "", fmt.Errorf("%s cannot be the package's accepted submission (%w)", l.reply.Program, err)
	}
	dir, err := l.guard.TempDir()
	if err != nil {
		return "", err
	}
	path = filepath.Join(dir, "main.go")
	return path, os.WriteFile(path, []byte(text), 0o600)
}

// asValidator runs a rule as a package's validator of outputs.
var asValidator = cell.Main{Imports: []string{"io", "os"}, Text: `func main() {
	defer os.Exit(43) // a panic is a wrong answer too
	input, _ := os.ReadFile(os.Args[1])
	expected, _ := os.ReadFile(os.Args[2])
	output, _ := io.ReadAll(os.Stdin)
	err := %s(string(input), string(expected), string(output))
	if err == nil {
		os.Exit(42)
	}
	os.WriteFile(os.Args[3]+"/judgemessage.txt", []byte(err.Error()+"\n"), 0o644)
}`}

// Checker returns the problem's rule as a program, if it has one.
func (l *Lesson) Checker() (Source, error) {
	if l.reply.Rule == "" {
		return Source{}, nil
	}
	text, err := l.check.graph.Standalone(l.reply.Rule, asValidator)
	if err != nil {
		return Source{}, fmt.Errorf("%s: the problem's Rule cannot go into a package: %w", l.notebook.Name, err)
	}
	return Source{"checker.go", []byte(text)}, nil
}
