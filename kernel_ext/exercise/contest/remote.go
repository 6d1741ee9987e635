package contest

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"time"
)

// A problem in a lesson is code, so a judge asks it each question by running the cell that
// submits to it. The question is in a file, and the program leaves its reply beside that.

// Variable is the environment variable with the path of the file that has a [Question].
const Variable = "GRIDBOOK_JUDGE"

// ReplySuffix ends the name of the file to which each Submit that is asked adds a [Reply].
const ReplySuffix = ".reply"

// A Question asks for a suite, unless it has a Path or an Output.
type Question struct {
	Check string // the name that Submit was given; "" to ask each only for that
	Seed  int

	Path   []int    // asks what is smaller than an input: its list, its place there, and then among smaller ones
	Output []string // asks what is wrong, given an input, a right output and an output
}

// A Reply answers a [Question].
type Reply struct {
	Check         string
	Program, Rule string // the names of those functions; Rule is "" if there is none
	Dir           string // of a Folder with no rule, which the judge reads itself

	Title, Statement, Files string
	TimeLimit               time.Duration
	Lists                   []List // the samples, the warm-ups, the tests and then the subtasks; or the smaller inputs

	Wrong string // what the rule says of an output
	Error string
}

// A List is a group's tests, made.
type List struct {
	Name   string
	Points float64
	Tests  [][3]string // name, input and answer
}

// Serving reports whether this program runs to answer a judge's question.
func Serving() bool { return runtime.GOARCH != "wasm" && os.Getenv(Variable) != "" }

// Serve answers the judge's question, if that is for the named check.
func Serve(check string, c Contest, program func(io.Reader, io.Writer)) {
	var q Question
	data, err := os.ReadFile(os.Getenv(Variable))
	if err = errors.Join(err, json.Unmarshal(data, &q)); err != nil {
		panic(err)
	}
	reply := Reply{Check: check, Program: nameOf(program)}
	if q.Check == check {
		reply.fill(q, c)
	} else if q.Check != "" {
		return
	}
	file, err := os.OpenFile(os.Getenv(Variable)+ReplySuffix, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err == nil {
		err = errors.Join(json.NewEncoder(file).Encode(reply), file.Close())
	}
	if err != nil {
		panic(err)
	}
}

func nameOf(function any) string {
	return strings.TrimPrefix(runtime.FuncForPC(reflect.ValueOf(function).Pointer()).Name(), "main.")
}

func (r *Reply) fill(q Question, c Contest) {
	if f, ok := c.(Folder); ok && f.Rule == nil {
		r.Dir, r.Files, r.TimeLimit = f.dir, f.Files, f.TimeLimit
		return
	}
	s, err := c.suite(q.Seed)
	if err != nil {
		r.Error = err.Error()
		return
	}
	groups := append([]Group{{Tests: s.Samples}, {Tests: s.WarmUps}, {Tests: s.Tests}}, s.Subtasks...)
	switch {
	case q.Output != nil:
		r.Wrong = complaint(s.Rule, q.Output)
	case q.Path != nil:
		in := groups[q.Path[0]].Tests[q.Path[1]]
		for _, i := range q.Path[2:] {
			in = in.Smaller()[i]
		}
		r.Lists = []List{made(Group{Tests: in.Smaller()})}
	default:
		r.Title, r.Statement, r.Files, r.TimeLimit = s.Title, s.Statement, s.Files, s.TimeLimit
		if s.Rule != nil {
			r.Rule = nameOf(s.Rule)
		}
		for _, g := range groups {
			r.Lists = append(r.Lists, made(g))
		}
	}
}

// complaint returns what a rule says of an output, or "". An output that makes it panic is wrong, as in a check.
func complaint(rule Rule, texts []string) (wrong string) {
	defer func() {
		if v := recover(); v != nil {
			wrong = fmt.Sprint("the problem's rule panics on this output: ", v)
		}
	}()
	if err := rule(texts[0], texts[1], texts[2]); err != nil {
		return err.Error() + " "
	}
	return ""
}

func made(g Group) List {
	l := List{Name: g.Name, Points: g.Points}
	for _, in := range g.Tests {
		l.Tests = append(l.Tests, [3]string{in.Name, in.Text(), in.Answer()})
	}
	return l
}

// Suite returns the suite that a reply describes. ask puts further questions to the same check.
func (r Reply) Suite(ask func(Question) (Reply, error)) Suite {
	var inputs func(l List, path ...int) []Input
	inputs = func(l List, path ...int) (list []Input) {
		for i, t := range l.Tests {
			in, own := ready(t[0], t[1], t[2]), append(slices.Clip(path), i)
			in.smaller = func() []Input {
				// A student's notebook has no answers for smaller inputs, and the test then stays as it is.
				if smaller, err := ask(Question{Path: own}); err == nil {
					return inputs(smaller.Lists[0], own...)
				}
				return nil
			}
			list = append(list, in)
		}
		return list
	}
	s := Suite{Title: r.Title, Statement: r.Statement, Files: r.Files, TimeLimit: r.TimeLimit}
	for i, l := range r.Lists {
		s.Subtasks = append(s.Subtasks, Group{l.Name, l.Points, inputs(l, i)})
	}
	s.Samples, s.WarmUps, s.Tests = s.Subtasks[0].Tests, s.Subtasks[1].Tests, s.Subtasks[2].Tests
	if s.Subtasks = s.Subtasks[3:]; len(s.Subtasks) == 0 {
		s.Subtasks = nil
	}
	if r.Rule != "" {
		s.Rule = func(input, expected, output string) error {
			switch reply, err := ask(Question{Output: []string{input, expected, output}}); {
			case err != nil:
				return RuleError{err}
			case reply.Wrong != "":
				return errors.New(strings.TrimSpace(reply.Wrong))
			}
			return nil
		}
	}
	return s
}
