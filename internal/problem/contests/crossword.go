package contests

import (
	"context"
	"slices"
	"strings"
	"time"

	"gridbook/charts"
	"gridbook/internal/problem/shrink"
	"gridbook/kernel_ext/exercise/contest"
	"gridbook/solvers/crossword"
)

// crosswordMostSide is the statement's limit. Such a grid has fewer than its 1,000 words.
const crosswordMostSide = 49

// Crossword returns the contest of fill-in crosswords. As the statement promises, each
// puzzle has a word for each slot, no letter given, and exactly one answer.
func Crossword() contest.Problem[string] {
	return contest.Problem[string]{
		Title: "Mots Croisés II", Statement: crosswordStatement, Files: "cross",
		Solution: program(answerCrossword), Rule: spacedOrNot, Tests: crosswordTests(),
		TimeLimit: 5 * time.Second, // only here does a right program need a good part of its time
		Boards: contest.Boards[string]{
			Examples: []string{crossword.Sample}, Random: randomCrossword, Smaller: smallerCrossword, Draw: drawCrossword,
		},
	}
}

const crosswordStatement = `Fit a list of words into a grid. A slot is a whole run of two or more open cells, across or
down. Each slot takes one word of its length, and slots that cross share a letter. There is a word for each slot, and
exactly one way to place them all.

## Input

Puzzles until the input ends. Each has its numbers of rows and of columns, both under 50, and of words, under 1000. Then
come its rows, in which a dot is an open cell and # is a block, and then its words.

## Output

For each puzzle, its rows with the words filled in, and then an empty line. A space may stand between two cells.`

// spacedOrNot takes a row with or without spaces: the original statement asks for them, and its sample has none.
func spacedOrNot(_, expected, output string) error {
	return contest.Compare(expected, strings.ReplaceAll(output, " ", ""))
}

func drawCrossword(title, input string, _ any) any {
	p := crosswordCases(input)[0]
	return charts.CrosswordGrid(p.Empty()).Titled(title, "Words: "+strings.Join(p.Words(), ", "))
}

func crosswordTests() []test {
	cases := func(name string, count int, puzzle func(seed int) *crossword.Puzzle) test {
		return named(name, func() (input string) {
			for seed := range count {
				input += puzzle(seed).String()
			}
			return input
		})
	}
	// Of about a hundred such puzzles, one makes even a search that picks its slots well take several
	// words back. To look for those takes seconds in a browser, so their seeds are listed.
	tricky := func(name string, rows, cols int, alphabet string, seeds ...int) test {
		return cases(name, len(seeds), func(i int) *crossword.Puzzle { return plant(seeds[i], rows, cols, alphabet) })
	}
	random := func(name string, count, rows, cols int) test {
		return cases(name, count, func(seed int) *crossword.Puzzle {
			return plant(seed*apart, rows, cols, crossword.English)
		})
	}
	const side = crosswordMostSide
	return []test{
		fixed("one-slot", "1 2 1\n..\nno\n2 1 1\n.\n.\non\n"),
		fixed("a-word-on-each-line", "2 3 3\n...\n.#.\nsoi\nsu\nit\n"),
		fixed("greed-gets-stuck", "5 6 6\n.#####\n.##...\n....##\n#.#.##\n....##\nape bat bear deer mare ram\n"),
		fixed("a-word-listed-twice", "3 3 3\n...\n.##\n..#\ntot to tot\n"),
		// "ab" must cross "ace". It fits the lone slot too, and is listed first.
		fixed("a-word-that-fits-twice", "2 6 3\n..#...\n###.##\nab xy ace\n"),
		// With few letters, many wrong words fit for a while.
		tricky("three-letters", 4, 5, "abc", 354, 1044, 2109, 3245, 4107, 5152, 6298, 7302, 8309, 9290,
			10289, 11466, 12368, 13383, 14677, 15776, 16387, 17720, 18522, 20321),
		tricky("five-letters", 7, 6, "abcde", 5, 1131, 2101, 3439, 4512, 5561, 6343, 7345, 8211, 9333),
		random("widest", 2, 3, side),
		random("tallest", 2, side, 3),
		random("medium", 3, 15, 15),
		random("large", 1, 30, 30),
		random("largest", 2, side, side),
	}
}

func randomCrossword(seed, size int) string {
	side := 3 + size/4
	return plant(seed*apart, side-seed%2, side, "abcde"[:3+seed%3]).String()
}

// apart is far enough between two seeds for [plant] to end on different ones.
const apart = 1 << 10

// plant puts random words in random grids, from a seed on, until a puzzle is fair.
func plant(seed, rows, cols int, alphabet string) *crossword.Puzzle {
	for try := seed; ; try++ {
		grid := crossword.Scattered(try, rows, cols, 22)
		if rows*cols > 50 {
			grid = withoutLooseEnds(grid)
		}
		if p, err := crossword.Plant(try, grid, alphabet); err == nil && fair(p) {
			return p
		}
	}
}

// fair reports whether a puzzle keeps the statement's promises.
func fair(p *crossword.Puzzle) bool {
	if len(p.Slots()) == 0 || len(p.Slots()) != len(p.Words()) || len(p.Isolated()) > 0 {
		return false
	}
	verdict, _, _ := crossword.Classify(context.Background(), p) // only its context could stop it
	return verdict == crossword.One
}

// withoutLooseEnds blocks each cell of a short slot that no other slot crosses. A
// large grid is sure to have two such slots that can swap their words.
func withoutLooseEnds(grid []string) []string {
	const short = 3
	for {
		p, _ := crossword.New(grid, nil) // it has only dots and blocks
		loose := p.Isolated()
		for _, slot := range p.Slots() {
			for _, c := range slot.Cells() {
				if slot.Len <= short && len(p.SlotsAt(c)) == 1 {
					loose = append(loose, c)
				}
			}
		}
		if len(loose) == 0 {
			return grid
		}
		grid = shrink.Blocked(grid, loose...)
	}
}

func crosswordCases(input string) []*crossword.Puzzle {
	puzzles, err := crossword.Read("", strings.NewReader(input))
	if err != nil {
		panic(err)
	}
	return puzzles
}

func crosswordInput(puzzles ...*crossword.Puzzle) (input string) {
	for _, p := range puzzles {
		input += p.String()
	}
	return input
}

func answerCrossword(input string) (output string) {
	for _, p := range crosswordCases(input) {
		fill, _ := crossword.Solve(p) // it is fair
		output += fill.String() + "\n"
	}
	return output
}

func smallerCrossword(input string) []string {
	return smallerCases(crosswordCases(input), crosswordInput, func(p *crossword.Puzzle) []*crossword.Puzzle {
		return slices.DeleteFunc(shrink.CrosswordParts(p), func(part *crossword.Puzzle) bool { return !fair(part) })
	})
}
