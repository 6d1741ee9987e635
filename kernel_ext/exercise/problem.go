package exercise

import (
	"gridbook/internal/problem/contests"
	"gridbook/kernel_ext/exercise/contest"
)

// A Contest is the tests that a whole program must pass, in [Submit] and under the
// command "gridbook judge". It is a [Problem], or a [Folder] of tests.
type Contest = contest.Contest

// A Problem is a contest that a lesson defines. It needs a Solution, and some boards:
//
//	Title     string
//	Boards    Boards[B]           // small inputs: its Examples are the samples, and 30 are random
//	Input     func(B) string      // a board as the program reads it; Boards.Text by default
//	Solution  func(in io.Reader, out io.Writer)
//	Tests     []Test[B]           // more inputs, in no subtask
//	Subtasks  []Subtask[B]
//	Rule      func(input, expected, output string) error // if several outputs are right
//	TimeLimit time.Duration       // for one input; 5 seconds by default
//	Files     string              // "sum" lets a judged program use sum.in and sum.out
//	Statement string              // Markdown, for a package; by default the lesson's own words
//
// The Solution may be a function that students do not get, or the exercise itself.
type Problem[B any] = contest.Problem[B]

// A Subtask is a group of a problem's tests. A program that passes them all earns its points:
//
//	Name   string
//	Points float64
//	Boards Boards[B] // its Examples, and 10 random ones unless it has a Count
//	Tests  []Test[B]
type Subtask[B any] = contest.Subtask[B]

// A Test is a board with a name, which is made only when it is needed:
//
//	Name  string
//	Board func() B
type Test[B any] = contest.Test[B]

// A Folder is a contest whose tests are files. [Tests] makes one. Its fields are optional, and as in a [Problem]:
//
//	Rule      func(input, expected, output string) error
//	TimeLimit time.Duration
//	Files     string
type Folder = contest.Folder

// Tests returns the contest in a folder: an ICPC problem package, or each NAME.in beside its
// NAME.ans, NAME.ok or NAME.out. Each subfolder is a subtask. Students get only the samples.
func Tests(dir string) Folder { return contest.In(dir) }

// JocContest returns the tests of a program for joc.
func JocContest() Contest { return contests.Joc() }

// TrominoContest returns the tests of a program for tromino tiling.
func TrominoContest() Contest { return contests.Tromino() }

// CrosswordContest returns the tests of a program for fill-in crosswords.
func CrosswordContest() Contest { return contests.Crossword() }
