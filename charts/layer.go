package charts

import "encoding/json"

// Where the words of a layer go.
const (
	atMiddle = "middle"
	atLeft   = "left" // of the cell's top
	atRight  = "right"
	atFoot   = "foot"
	asShape  = "shape" // the word names a mark: "corner", "ring" or "cross"
	asTip    = "tip"   // each such layer is a line of the tooltip
)

// A layer has a word for each cell of a board. It stores each different word
// once, which keeps even the worked tooltips of a large board small.
type layer struct {
	at    string
	words []string
	index map[string]int // of each of words
	cells []int          // an index for each cell, row by row
	cols  int
}

func (b *board) layer(at string) *layer {
	l := &layer{at: at, cells: make([]int, b.rows*b.cols), cols: b.cols}
	l.words, l.index = []string{""}, map[string]int{"": 0}
	b.layout.Layers = append(b.layout.Layers, l)
	return l
}

func (l *layer) set(row, col int, word string) {
	i, ok := l.index[word]
	if !ok {
		i = len(l.words)
		l.words, l.index[word] = append(l.words, word), i
	}
	l.cells[row*l.cols+col] = i
}

// Loose returns the layout with each cell's word written out. In the usual form,
// one new word can change the index of every cell after it.
func (l layout) Loose() any {
	type looseLayer struct {
		At    string   `json:"at"`
		Words []string `json:"words"`
	}
	loose := struct {
		layout
		Layers []looseLayer `json:"layers,omitempty"`
	}{layout: l}
	for _, packed := range l.Layers {
		words := make([]string, len(packed.cells))
		for i, index := range packed.cells {
			words[i] = packed.words[index]
		}
		loose.Layers = append(loose.Layers, looseLayer{packed.at, words})
	}
	return loose
}

// MarshalJSON writes the indexes as one string, each in the same number of
// digits of base 64. The digits are the characters from '?' to '~'.
func (l *layer) MarshalJSON() ([]byte, error) {
	digits := 0
	for 1<<(6*digits) < len(l.words) {
		digits++
	}
	cells := make([]byte, 0, digits*len(l.cells))
	for _, index := range l.cells {
		for place := digits - 1; place >= 0; place-- {
			cells = append(cells, '?'+byte(index>>(6*place)&63))
		}
	}
	return json.Marshal(struct {
		At     string   `json:"at"`
		Words  []string `json:"words"`
		Digits int      `json:"digits"`
		Cells  string   `json:"cells"`
	}{l.at, l.words, digits, string(cells)})
}
