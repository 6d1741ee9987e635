// Package crosswordmodel is the explorer of fill-in crosswords: edit a grid and
// its words, see how many answers it has, and watch each strategy search.
package crosswordmodel

import (
	"fmt"
	"strings"

	"gridbook/internal/explorer"
	"gridbook/internal/text"
	"gridbook/internal/text/scan"
	"gridbook/solvers/crossword"
)

// The largest puzzle: about twice the judge's.
const (
	maxSide  = 70
	maxWords = 5000
)

// Model is the crossword's [explorer.Model].
type Model struct{}

// Info describes the explorer.
func (Model) Info() explorer.Info {
	random := func(seed, side int) func() string {
		return func() string { return crossword.Random(seed, side, side).String() }
	}
	lattice := func(side, length int, alphabet string) func() string {
		return func() string {
			p, _ := crossword.Plant(1, crossword.Lattice(side, length), alphabet) // the grid and the alphabet are good
			return p.String()
		}
	}
	return explorer.Info{
		Title: "Fill-in crossword",
		Rules: "Fit the words into the grid. Each slot takes one word of its length, " +
			"and slots that cross share a letter.",
		Modes: []explorer.Option{{Value: explorer.ModeEdit, Label: "Edit"},
			{Value: explorer.ModeStep, Label: "Step through"}},
		Typed: []string{wordsBox},
		Presets: []explorer.Preset{
			{Label: "The statement's sample", Text: explorer.Fixed(crossword.Sample)},
			{Label: "A ring with two answers", Text: explorer.Fixed("3 3 4\n...\n.#.\n...\ncat cow ten win\n")},
			{Label: "A ring with no answer", Text: explorer.Fixed("3 3 4\n...\n.#.\n...\ncat cow ten wet\n")},
			{Label: "Where the strategies differ", Text: explorer.Fixed("5 5 11\n.....\n.#.#.\n.....\n.#.#.\n.....\n" +
				"eagle erase event lemon olive place share sheet taste trees under\n")},
			{Label: "20×20", Text: random(1, 20)},
			{Label: "The judge's largest, 49×49", Text: random(1, 49)},
			{Label: "Too hard: a long search", Text: lattice(49, 4, crossword.DNA)},
		},
	}
}

// Read reads the cases of a text, or one puzzle that has no header, or a list of words.
func (Model) Read(source string) ([]explorer.Board, error) {
	one, err := crossword.Parse(source)
	puzzles := []*crossword.Puzzle{one}
	if err != nil && scan.HasHeader(source, 3) {
		puzzles, err = crossword.Read("", strings.NewReader(source))
	}
	if err != nil {
		return nil, err
	}
	var boards []explorer.Board
	for i, p := range puzzles {
		rows, cols := p.Size()
		switch {
		case max(rows, cols) <= maxSide:
		case len(p.Notes()) > 0 && !strings.ContainsAny(source, ".#"): // a list of words, which solve does not take
			const form = "found words that need a grid of %d×%d cells, expected at most %d×%[3]d in an explorer"
			return nil, &text.Error{Line: 1, Msg: fmt.Sprintf(form, rows, cols, maxSide)}
		default:
			return nil, explorer.TooLarge(source,
				"found a grid of %d×%d cells in case %d, expected at most %d×%[4]d", rows, cols, i+1, maxSide)
		}
		if words := len(p.Words()); words > maxWords {
			return nil, explorer.TooLarge(source, "found %d words in case %d, expected at most %d", words, i+1,
				maxWords)
		}
		boards = append(boards, &board{Puzzle: p, slots: p.Slots()})
	}
	return boards, nil
}

type board struct {
	*crossword.Puzzle
	slots  []crossword.Slot
	last   *trace // the one asked for last
	folded *board // the same with accents ignored, once it is asked for
}

func drawn(c crossword.Cell) explorer.Cell   { return explorer.Cell{Row: c.Row - 1, Col: c.Col - 1} }
func counted(c explorer.Cell) crossword.Cell { return crossword.Cell{Row: c.Row + 1, Col: c.Col + 1} }

func (b *board) Text() string { return b.String() }

func (b *board) Random(seed int) string {
	rows, cols := b.Size()
	return crossword.Random(seed, rows, cols).String()
}

func (b *board) Code() string {
	return "%%\npuzzle := crossword.MustParse(" + explorer.GoString(b.Text()) + ")\nexplore.Crossword(puzzle)\n" +
		"if fill, err := crossword.Solve(puzzle); err == nil {\n\tfmt.Print(fill)\n} else {\n\tfmt.Println(err)\n}\n"
}

func (b *board) Describe(s explorer.State, at explorer.Cell) string {
	c := counted(at)
	what := "empty"
	switch fill := b.under(s).fill(s); fill.At(c) {
	case crossword.Open:
	case crossword.Block:
		what = "block"
	default:
		what = fill.Letter(c)
	}
	for _, slot := range b.SlotsAt(c) {
		what += ", in " + slot.String()
	}
	return fmt.Sprintf("Row %d, column %d: %s", c.Row, c.Col, what)
}

// fill returns the words that s shows in the grid.
func (b *board) fill(s explorer.State) crossword.Fill {
	if s.Mode == explorer.ModeStep {
		if s.Step == 0 {
			return b.Empty()
		}
		return b.trace(s).steps[s.Step-1].Fill()
	}
	_, fills := b.answers(s)
	switch {
	case s.Predict || len(fills) == 0 || s.Setting("show", shows) == "none":
		return b.Empty()
	case s.Setting("show", shows) == "second":
		return fills[len(fills)-1]
	}
	return fills[0]
}

func (b *board) Act(s *explorer.State, a explorer.Action) error {
	b = b.under(*s)
	if s.Mode == explorer.ModeStep {
		b.actStep(s, a)
		return nil
	}
	return b.actEdit(s, a)
}

func (b *board) View(s explorer.State) explorer.View {
	b = b.under(s)
	if s.Mode == explorer.ModeStep {
		return b.viewStep(s)
	}
	return b.viewEdit(s)
}
