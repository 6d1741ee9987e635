package contest

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"time"
)

// A Problem is a contest in Go. It needs a Solution, and some boards.
type Problem[B any] struct {
	Title string

	// Boards are small inputs. Its Examples are the samples, and 30 are random unless it
	// has a Count. Its Smaller and Draw serve the Tests too.
	Boards Boards[B]

	// Input writes a board as the program reads it. The default is Boards.Text.
	Input func(B) string

	// Solution is a right program. It may be a function that students do not get, or the exercise itself.
	Solution func(in io.Reader, out io.Writer)

	// Tests are more inputs, which are in no subtask.
	Tests []Test[B]

	// Subtasks are groups of tests, with points.
	Subtasks []Subtask[B]

	// Rule says what is wrong with an output, for a problem that has several right ones.
	// expected is the Solution's. By default the two must be the same, line by line.
	Rule func(input, expected, output string) error

	// TimeLimit is the time allowed for one input. The default is 5 seconds.
	TimeLimit time.Duration

	// Files, such as "sum", lets a program under "gridbook judge" use sum.in and sum.out.
	Files string

	// Statement is the task in Markdown, for a problem package. The default is the lesson's own words.
	Statement string
}

// A Subtask is a group of tests. A program that passes them all earns its points.
type Subtask[B any] struct {
	Name   string
	Points float64
	// Boards gives its Examples, and 10 random ones unless it has a Count.
	Boards Boards[B]
	Tests  []Test[B]
}

// A Test is a board with a name, which is made only when it is needed.
type Test[B any] struct {
	Name  string
	Board func() B
}

// The numbers of random inputs, unless the boards state their own.
const (
	usualWarmUps = 30
	usualTests   = 10
)

// seedsApart keeps subtasks with much the same generator from having the same tests.
const seedsApart = 1000

// mostShrunk is the longest input of a subtask, in bytes, that is worth shrinking. Boards that are
// one step smaller than a large one may fill the memory.
const mostShrunk = 2000

func (p Problem[B]) suite(seed int) (Suite, error) {
	boxTests := func(tests []Test[B]) (boxed []Test[any]) {
		for _, t := range tests {
			boxed = append(boxed, Test[any]{t.Name, func() any { return t.Board() }})
		}
		return boxed
	}
	if p.Input != nil {
		p.Boards.Text = p.Input
	}
	var subtasks []boxedSubtask
	for _, s := range p.Subtasks {
		subtasks = append(subtasks, boxedSubtask{s.Name, s.Points, Box(s.Boards), boxTests(s.Tests)})
	}
	s := Suite{Title: p.Title, Statement: p.Statement, Files: p.Files, TimeLimit: p.TimeLimit, Rule: p.Rule}
	return maker{Box(p.Boards), p.Solution, seed}.fill(s, boxTests(p.Tests), subtasks)
}

// A boxedSubtask is a [Subtask] whose boards are in interfaces.
type boxedSubtask struct {
	Name   string
	Points float64
	Boards Boxed
	Tests  []Test[any]
}

// A maker turns a problem's boards into inputs.
type maker struct {
	boards   Boxed
	solution func(io.Reader, io.Writer)
	seed     int
}

// fill returns a suite with its tests.
func (m maker) fill(s Suite, tests []Test[any], subtasks []boxedSubtask) (Suite, error) {
	if m.solution == nil {
		return s, errors.New("the problem has no Solution")
	}
	s.TimeLimit = cmp.Or(s.TimeLimit, m.boards.Timeout)
	s.Samples, s.WarmUps, s.Tests = m.examples("sample"), m.random(usualWarmUps), m.named(tests)
	for i, subtask := range subtasks {
		own := m.forSubtask(i, subtask.Boards)
		group := Group{Name: cmp.Or(subtask.Name, fmt.Sprint("subtask ", i+1)), Points: subtask.Points}
		group.Tests = slices.Concat(own.random(usualTests), own.examples("example"), own.named(subtask.Tests))
		if len(group.Tests) == 0 {
			return s, fmt.Errorf("the subtask %q has no boards: give it Examples or Random", group.Name)
		}
		s.Subtasks = append(s.Subtasks, group)
	}
	if len(s.Samples)+len(s.WarmUps)+len(s.Tests)+len(s.Subtasks) == 0 {
		return s, errors.New("the problem has no boards: give it Examples or Random")
	}
	return s, sharePoints(s.Subtasks)
}

// forSubtask returns the maker of a subtask's inputs, which are written and drawn as the problem's are.
func (m maker) forSubtask(index int, boards Boxed) maker {
	own := m
	own.boards = boards
	if m.boards.Text != nil {
		own.boards.Text = m.boards.Text
	}
	if boards.Draw == nil {
		own.boards.Draw = m.boards.Draw
	}
	if boards.Random != nil { // a subtask is about its largest inputs, so half have the full size
		own.boards.Random = func(seed, size int) any { return boards.Random(seed+seedsApart*(index+1), min(2*size-1, 10)) }
	}
	if boards.Smaller != nil {
		own.boards.Smaller = func(board any) []any {
			if len(own.text(board)) > mostShrunk {
				return nil
			}
			return boards.Smaller(board)
		}
	}
	return own
}

// sharePoints gives equal shares of 100 to subtasks of which none has points.
func sharePoints(groups []Group) error {
	if i := slices.IndexFunc(groups, func(g Group) bool { return !(g.Points >= 0) }); i >= 0 {
		return fmt.Errorf("the subtask %q has %v points, expected 0 or more", groups[i].Name, groups[i].Points)
	}
	if !slices.ContainsFunc(groups, func(g Group) bool { return g.Points > 0 }) {
		for i := range groups {
			groups[i].Points = 100 / float64(len(groups))
		}
	}
	return nil
}

func (m maker) examples(name string) (list []Input) {
	for _, board := range m.boards.Examples {
		list = append(list, m.input(name, func() any { return board }))
	}
	return list
}

func (m maker) random(usually int) (list []Input) {
	for _, board := range RandomBoards(m.boards, usually, m.seed) {
		list = append(list, m.input("random", board))
	}
	return list
}

func (m maker) named(tests []Test[any]) (list []Input) {
	for _, t := range tests {
		list = append(list, m.input(cmp.Or(t.Name, "test"), t.Board))
	}
	return list
}

func (m maker) input(name string, makeBoard func() any) Input {
	board := sync.OnceValue(makeBoard)
	in := Input{Name: name, Text: sync.OnceValue(func() string { return m.text(board()) })}
	in.Answer = sync.OnceValue(func() string {
		var out strings.Builder
		m.solution(strings.NewReader(in.Text()), &out)
		return out.String()
	})
	if m.boards.Smaller != nil {
		in.smaller = func() (list []Input) {
			for _, smaller := range m.boards.Smaller(board()) {
				list = append(list, m.input(name, func() any { return smaller }))
			}
			return list
		}
	}
	if m.boards.Draw != nil {
		in.draw = func(title string) any { return m.boards.Draw(title, board(), nil) }
	}
	return in
}

// text returns a board as an input, whose last line is ended like the others.
func (m maker) text(board any) string {
	write := m.boards.Text
	if write == nil {
		write = func(board any) string { return fmt.Sprint(board) }
	}
	return strings.TrimSuffix(write(board), "\n") + "\n"
}
