package charts

import "github.com/go-echarts/go-echarts/v2/opts"

// A Cell is one square of a [Grid].
type Cell struct {
	Text   string // in its middle
	Note   string // in small type below
	Tip    string // in its tooltip
	Tone   Tone
	Marked bool // outlined
}

// Grid draws cells of your own, row by row. Rows may differ in length. They are
// numbered from 1, unless [Figure.CountFrom] says otherwise. Give cells that
// differ in tone different text too, for readers who do not see colour.
func Grid(title string, rows [][]Cell) *Figure {
	b := newBoard(title, "", len(rows), widest(rows), 1, 56, func(row, col int) string {
		if col >= len(rows[row]) {
			return ""
		}
		return rows[row][col].entry()
	})
	text, notes, tips := b.layer(atMiddle), b.layer(atFoot), b.layer(asTip)
	var byTone [len(tones)]cells
	var marks path
	b.each(func(row, col int) {
		if col >= len(rows[row]) {
			return
		}
		c := rows[row][col]
		byTone[c.Tone.known()].add(row, col, 0)
		text.set(row, col, c.Text)
		notes.set(row, col, c.Note)
		tips.set(row, col, words(c.Text, c.Note, c.Tip))
		if c.Marked {
			marks.box(row, col, 1, 1)
		}
	})
	for tone, data := range byTone {
		if len(data) > 0 {
			b.area(Tone(tone).fill(), Tone(tone), true, data)
		}
	}
	b.line("marked", opts.LineStyle{Color: accent.light, Width: 3.5}, marks)
	return b.Figure
}

// entry returns the cell's text for the table.
func (c Cell) entry() string {
	text := words(c.Text, c.Note)
	if text == "" && c.Tone == Solid {
		text = "#"
	}
	return bracketed(text, c.Marked)
}

// Key says what a tone means, in the key below a [Grid], [Tree] or [Graph].
// It does nothing if no cell or node has that tone.
func (f *Figure) Key(tone Tone, meaning string) *Figure {
	rename := func(name *string) {
		if *name == tone.known().fill() {
			*name = meaning
			f.explain(true, keyEntry{Label: meaning})
		}
	}
	for i := range f.MultiSeries {
		rename(&f.MultiSeries[i].Name)
		categories, _ := f.MultiSeries[i].Categories.([]category)
		for j := range categories {
			rename(&categories[j].Name)
		}
	}
	return f
}

// Characters draws a [Grid] with a character of a row in each cell. A dot or a space is
// an empty cell and # is a wall. Any other character is written, always on the same tone.
func Characters(title string, rows []string) *Figure {
	grid := make([][]Cell, len(rows))
	for i, row := range rows {
		for _, r := range row {
			var c Cell
			switch r {
			case '.', ' ':
			case '#':
				c.Tone = Solid
			default:
				c.Text, c.Tone = string(r), Blue+Tone(r)%(Solid-Blue)
			}
			grid[i] = append(grid[i], c)
		}
	}
	return Grid(title, grid)
}
