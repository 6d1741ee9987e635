package crosswordmodel

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"gridbook/internal/explorer"
	"gridbook/internal/explorer/element"
	"gridbook/internal/text"
	"gridbook/internal/text/scan"
	"gridbook/solvers/crossword"
)

var (
	tools = []explorer.Option{{Value: "letters", Label: "Letters"}, {Value: "blocks", Label: "Blocks"}}
	shows = []explorer.Option{{Value: "first", Label: "Answer"}, {Value: "none", Label: "Puzzle"},
		{Value: "second", Label: "Another answer"}}
)

// mostToLayOut is how many words a grid is made from in about a second.
const mostToLayOut = 60

// What a cell of a draft holds when it has no letter.
const (
	openCell  = string(crossword.Open)
	blockCell = string(crossword.Block)
)

// A draft is a grid and words that are being edited.
type draft struct {
	cells [][]string
	words []string
}

func (b *board) draft() draft {
	d := draft{words: b.Words()}
	for _, row := range b.Grid() {
		d.cells = append(d.cells, b.Letters(row))
	}
	return d
}

func (d draft) rows() []string {
	rows := make([]string, len(d.cells))
	for i, row := range d.cells {
		rows[i] = strings.Join(row, "")
	}
	return rows
}

func (d draft) set(letter string, cells ...explorer.Cell) {
	for _, c := range cells {
		d.cells[c.Row][c.Col] = letter
	}
}

// resized cuts the grid, or grows it with blocks, which leave its slots as they are.
func (d draft) resized(rows, cols int) draft {
	cells := make([][]string, rows)
	for i := range cells {
		cells[i] = slices.Repeat([]string{blockCell}, cols)
		if i < len(d.cells) {
			copy(cells[i], d.cells[i])
		}
	}
	return draft{cells, d.words}
}

func (b *board) actEdit(s *explorer.State, a explorer.Action) error {
	d := b.draft()
	blocks := s.Setting("tool", tools) == "blocks"
	switch {
	case a.Kind == explorer.Set:
		return b.actControl(s, a)
	case a.Kind == explorer.Key:
		b.key(s, d, a.Value)
	case a.Kind == explorer.Press && blocks:
		// The stroke goes on as it began: it makes blocks, or opens them.
		s.Jot("stroke", strconv.FormatBool(b.At(counted(a.Cells[0])) != crossword.Block))
		fallthrough
	case a.Kind == explorer.Drag && blocks:
		for _, c := range a.Cells {
			if s.Scratch["stroke"] == "true" {
				d.set(blockCell, c)
			} else if b.At(counted(c)) == crossword.Block {
				d.set(openCell, c)
			}
		}
	case a.Kind == explorer.Press:
		b.choose(s, a.Cells[0])
	}
	return save(s)(crossword.New(d.rows(), d.words))
}

// save returns a function that makes a puzzle the state's board.
func save(s *explorer.State) func(*crossword.Puzzle, error) error {
	return func(p *crossword.Puzzle, err error) error {
		if err == nil {
			s.Board = p.String()
		}
		return err
	}
}

// key puts a typed key in the cursor's cell, and moves along the slot as a
// newspaper's crossword does.
func (b *board) key(s *explorer.State, d draft, key string) {
	here := s.Cursor
	ahead, behind := here, here
	if slots := b.slotsAt(*s, here); len(slots) > 0 {
		s.Jot("direction", slots[0].Dir.String())
		cells := slots[0].Cells()
		i := slices.Index(cells, counted(here))
		ahead, behind = drawn(cells[min(i+1, len(cells)-1)]), drawn(cells[max(i-1, 0)])
	}
	typedLast := behind
	if here == ahead && b.At(counted(here)) != crossword.Open { // At the end of a slot the cursor stays.
		typedLast = here
	}
	longer := d.cells[typedLast.Row][typedLast.Col] + key
	switch r := []rune(key); {
	case key == "Backspace" && b.At(counted(here)) == crossword.Open:
		d.set(openCell, behind)
		s.Cursor = behind
	case key == "Backspace" || key == "Delete":
		d.set(openCell, here)
	case key == "#":
		d.set(blockCell, here)
	case key != "" && scan.CountClusters(longer) == 1: // such as a vowel sign after its consonant
		d.set(longer, typedLast)
	case len(r) == 1 && (r[0] == crossword.Open || unicode.In(r[0], unicode.Letter, unicode.Number)):
		d.set(key, here)
		s.Cursor = ahead
	}
	s.Hover = nil
	s.Jot("pressed", "")
}

func (b *board) actControl(s *explorer.State, a explorer.Action) error {
	d := b.draft()
	rows, cols := b.Size()
	var err error
	switch a.Name {
	case "rows":
		rows, err = explorer.Number("the number of rows", a.Value, 1, maxSide)
	case "cols":
		cols, err = explorer.Number("the number of columns", a.Value, 1, maxSide)
	case wordsBox:
		d.words = typeWords(s, a.Value)
	case "plant":
		delete(s.Settings, wordsBox)
		seed, _ := strconv.Atoi(s.Scratch["plant"]) // at first there is none, which is 0
		s.Jot("plant", strconv.Itoa(seed+1))
		return save(s)(crossword.Plant(seed, d.rows(), crossword.English))
	case "layout":
		seed, _ := strconv.Atoi(s.Scratch["layout"])
		s.Jot("layout", strconv.Itoa(seed+1))
		return save(s)(layOut(seed+2, d.words)) // a list of words opens with the layout of seed 1
	case element.Accents:
		s.Set(a.Name, a.Value)
		s.Restart() // The search has other steps now.
	default:
		s.Set(a.Name, a.Value)
	}
	if err != nil {
		return err
	}
	d = d.resized(rows, cols)
	return save(s)(crossword.New(d.rows(), d.words))
}

func layOut(seed int, words []string) (*crossword.Puzzle, error) {
	p, err := crossword.FromWords(seed, words)
	if err != nil {
		return nil, err
	}
	if rows, cols := p.Size(); rows > maxSide || cols > maxSide {
		return nil, fmt.Errorf("these words need a grid of %d×%d cells, expected at most %d×%[3]d in an explorer",
			rows, cols, maxSide)
	}
	return p, nil
}

func (b *board) viewEdit(s explorer.State) explorer.View {
	rows, cols := b.Size()
	words := b.Words()
	verdict, fills := b.answers(s)
	grid, graph := b.panes(b.fill(s))
	v := explorer.View{Hint: "Click a cell and type a letter; click again to turn. " +
		"Point at a slot to see its candidates."}
	grid.Input = explorer.Typing
	if s.Setting("tool", tools) == "blocks" {
		v.Hint, grid.Input = "Click or drag to make blocks, or to open them.", explorer.Drags
	}
	v.Controls = []explorer.Control{
		explorer.Choice(s, "tool", "Tool", tools),
		explorer.Spinner("rows", "Rows", rows, 1, maxSide),
		explorer.Spinner("cols", "Columns", cols, 1, maxSide),
		viewWords(s, words),
		explorer.Button("plant", "Random words that fit", len(b.slots) > 0),
		explorer.Button("layout", "Grid from the words", len(words) > 0 && len(words) <= mostToLayOut),
	}
	if b.hasAccents() {
		v.Controls = append(v.Controls, explorer.Choice(s, element.Accents, "Accents", accents))
	}
	if s.Predict {
		v.Status = explorer.Notef("Has this puzzle no answer, one, or several? Turn Predict off to see.")
	} else {
		v.Controls = slices.Insert(v.Controls, 3, explorer.Choice(s, "show", "Show", shows[:max(2, len(fills)+1)]))
		v.Status = b.verdict(verdict, fills)
		if len(fills) > 1 && s.Setting("show", shows) != "none" {
			grid.Marks = append(grid.Marks, differences(fills[0], fills[1]))
		}
	}
	slots := b.pointed(s)
	if slots == nil {
		slots = b.slotsAt(s, s.Cursor)
	}
	light(&grid, &graph, slots...)
	for _, slot := range slots {
		v.Lists = append(v.Lists, candidates(slot, b.Candidates(slot), nil))
	}
	v.Panes = b.shown(grid, graph)
	return v
}

// verdict says how many answers there are.
func (b *board) verdict(verdict crossword.Verdict, fills []crossword.Fill) explorer.Note {
	var note explorer.Note
	switch verdict {
	case crossword.Unknown:
		return explorer.Notef("It is not known yet whether there is an answer.")
	case crossword.None:
		why := b.Shortage()
		if why == "" {
			why = "however the words are placed, some crossing disagrees"
		}
		return explorer.Note{Tone: explorer.Bad, Text: "No answer: " + why + "."}
	case crossword.One:
		note = explorer.Note{Tone: explorer.Good, Text: "Exactly one answer."}
	default:
		note = explorer.Notef("Several answers. Two of them differ in the circled cells.")
	}
	if n := len(fills[0].Unused()); n > 0 {
		note.Text += " It leaves " + text.Count(n, "word") + " unused."
	}
	if n := len(b.Isolated()); n > 0 {
		note.Text += " No slot passes through " + text.Count(n, "open cell") + "."
	}
	return note
}

// differences circles the cells in which two answers differ.
func differences(f, g crossword.Fill) explorer.Mark {
	m := explorer.NewMark(explorer.Ring, explorer.Bad)
	p, other := f.Puzzle(), g.Grid()
	for row, line := range f.Grid() {
		theirs := p.Letters(other[row])
		for col, letter := range p.Letters(line) {
			if col < len(theirs) && !strings.EqualFold(letter, theirs[col]) {
				m = m.Box(explorer.Cell{Row: row, Col: col}, 1, 1)
			}
		}
	}
	return m
}
