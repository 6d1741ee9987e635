package format

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"gridbook/internal/text"
)

// An ipuz is the JSON of an .ipuz file, which version 1 wraps in "ipuz(" and ")".
// A cell of its grids is null, a number, a string, or an object that holds one.
type ipuz struct {
	Kind             []string
	Dimensions       struct{ Width, Height json.Number }
	Block, Empty     any // what marks those in the grids
	Puzzle, Solution [][]any
	Styles           map[string]any
}

func isIpuz(start []byte) bool {
	fields, isObject := bytes.CutPrefix(start, []byte("{"))
	return bytes.HasPrefix(start, []byte("ipuz(")) || isObject && bytes.HasPrefix(bytes.TrimSpace(fields), []byte(`"`))
}

func readIpuz(file []byte) (*Grid, error) {
	lineAt := func(offset int64) int { return max(len(splitLines(file[:max(offset, 0)])), 1) }
	lineOf := func(field string) int { return lineAt(int64(bytes.Index(file, []byte(`"`+field+`"`)) + 1)) }
	start := int64(max(bytes.IndexByte(file, '{'), 0))

	// The kind is judged before any mismatch, as other kinds give the fields other types.
	var p ipuz
	err := json.NewDecoder(bytes.NewReader(file[start:])).Decode(&p)
	syntax, isSyntax := errors.AsType[*json.SyntaxError](err)
	mismatch, isMismatch := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case isSyntax:
		return nil, faultf(lineAt(start+syntax.Offset), "%v, expected JSON", err)
	case err != nil && !isMismatch:
		return nil, faultf(lineAt(int64(len(file))), "%v: was the file saved in full?", err)
	case len(p.Kind) == 0:
		return nil, faultf(1, `found JSON with no "kind" of puzzle, expected an .ipuz crossword`)
	case !slices.ContainsFunc(p.Kind, isCrosswordKind):
		kind, _, _ := strings.Cut(path.Base(p.Kind[0]), "#")
		return nil, faultf(lineOf("kind"), "found a puzzle of the kind %s, expected a crossword", text.Quote(kind))
	case isMismatch:
		return nil, faultf(lineAt(start+mismatch.Offset), "found a %s for %q, which does not take one",
			mismatch.Value, strings.ToLower(mismatch.Field))
	case len(p.Solution) == 0:
		return nil, faultf(1, noAnswers)
	}
	return p.grid(lineOf("solution"))
}

// isCrosswordKind takes crosswords and their subkinds, such as ipuz.org/crossword/crypticcrossword#1.
func isCrosswordKind(kind string) bool { return strings.Contains(kind, "ipuz.org/crossword") }

func (p *ipuz) grid(line int) (*Grid, error) {
	width, _ := p.Dimensions.Width.Int64()
	height, _ := p.Dimensions.Height.Int64()
	rows, cols := cmp.Or(int(height), len(p.Solution)), cmp.Or(int(width), len(p.Solution[0]))
	if rows < 1 || cols < 1 || rows > maxSide || cols > maxSide {
		return nil, sizeFault(line, rows, cols)
	}
	if len(p.Solution) != rows {
		return nil, faultf(line, `found %s, expected %d as "dimensions" says`, text.Count(len(p.Solution), "row"), rows)
	}
	grid := &Grid{Line: line, Cells: make([][]Cell, rows)}
	for row, answers := range p.Solution {
		if len(answers) != cols {
			return nil, faultf(line, "found %s in row %d, expected %d", text.Count(len(answers), "cell"), row+1, cols)
		}
		for col, answer := range answers {
			var shown any = "" // neither a block nor left out
			if row < len(p.Puzzle) && col < len(p.Puzzle[row]) {
				shown = p.Puzzle[row][col]
			}
			if p.isBarred(shown) {
				return nil, barredFault(line)
			}
			grid.Cells[row] = append(grid.Cells[row], p.cell(shown, answer))
		}
	}
	return grid, nil
}

// cell joins what the puzzle shows in a cell, and what the solution has there.
func (p *ipuz) cell(shown, answer any) Cell {
	block, empty := cmp.Or(valueOf(p.Block), "#"), cmp.Or(valueOf(p.Empty), "0")
	label, value := valueOf(shown, "cell"), valueOf(answer, "value", "Across", "Down")
	if value == empty {
		value = ""
	}
	leftOut := shown == nil || answer == nil && len(p.Puzzle) == 0 // as at the corners of a round grid
	if value == block || value == "" && (label == block || leftOut) {
		return Cell{Block: true}
	}
	object, _ := shown.(map[string]any)
	given := valueOf(object["value"])
	return Cell{Answer: cmp.Or(value, given), Given: given != ""}
}

// valueOf returns a cell as text: for a list of right answers the first, and for
// an object the first of some fields that it has.
func valueOf(cell any, fields ...string) string {
	switch cell := cell.(type) {
	case string:
		return strings.TrimSpace(cell)
	case float64:
		return fmt.Sprint(cell)
	case []any:
		if len(cell) > 0 {
			return valueOf(cell[0], fields...)
		}
	case map[string]any:
		for _, field := range fields {
			if value := valueOf(cell[field], fields...); value != "" {
				return value
			}
		}
	}
	return ""
}

func (p *ipuz) isBarred(shown any) bool {
	object, _ := shown.(map[string]any)
	style := object["style"]
	if name, ok := style.(string); ok {
		style = p.Styles[name]
	}
	settings, _ := style.(map[string]any)
	return valueOf(settings["barred"]) != ""
}
