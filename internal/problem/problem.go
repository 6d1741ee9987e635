// Package problem lists the problems that gridbook knows. It is the only place
// that does: a new problem is its own files, and one line here.
package problem

import (
	"fmt"
	"strings"

	"gridbook/internal/explorer"
	"gridbook/internal/problem/contests"
	"gridbook/internal/problem/crosswordmodel"
	"gridbook/internal/problem/jocmodel"
	"gridbook/internal/problem/solve"
	"gridbook/internal/problem/trominomodel"
	"gridbook/kernel_ext/exercise/contest"
)

// A Problem is one kind of puzzle.
type Problem struct {
	Name     string // as typed on the command line
	Summary  string
	Solve    solve.Func
	Explorer explorer.Model
	Tests    contest.Contest // for a whole program
}

// All holds the problems in the order of the course.
var All = []Problem{
	{"joc", "who wins a two-player game on a board of walls and sweets", solve.Joc, jocmodel.Model{}, contests.Joc()},
	{"tromino", "cover a board that has one hole with L-shaped pieces",
		solve.Tromino, trominomodel.Model{}, contests.Tromino()},
	{"crossword", "fit a list of words into a grid", solve.Crossword, crosswordmodel.Model{}, contests.Crossword()},
}

// Find returns the problem with the given name, in either letter case.
func Find(name string) (Problem, error) {
	for _, p := range All {
		if strings.EqualFold(p.Name, name) {
			return p, nil
		}
	}
	return Problem{}, fmt.Errorf("unknown problem %q, expected one of: %s", name, strings.Join(Names(), ", "))
}

// Names returns the name of each problem.
func Names() []string {
	names := make([]string, len(All))
	for i, p := range All {
		names[i] = p.Name
	}
	return names
}
