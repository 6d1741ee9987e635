package gridmodel

import (
	"slices"
	"strings"
	"testing"

	"gridbook/internal/explorer"
	"gridbook/internal/explorer/explorertest"
)

func open(t *testing.T, model Model, board string) *explorertest.Page {
	return explorertest.Open(t, "grid", model, board, explorer.ModeEdit)
}

// write types keys. As in a page, a space presses the cell.
func write(p *explorertest.Page, keys string) {
	for _, key := range keys {
		if key == ' ' {
			p.Do(explorer.Press, "", "")
		} else {
			p.Do(explorer.Key, "", string(key))
		}
	}
}

func TestNumbers(t *testing.T) {
	p := open(t, Model{Numbers: true}, "2 2\n1 2\n3 4\n")
	p.Press(0, 1)
	write(p, "12 -3x0,567")
	p.Do(explorer.Key, "", "Backspace")
	p.HasBoard("2 2\n1 12\n-30 56\n")
	p.Do("move", "", "ArrowLeft")
	p.Do("move", "", "ArrowRight")
	write(p, "8")
	p.Set("cols", 3)
	p.HasBoard("2 3\n1 12 0\n-30 8 0\n")
	p.Set("tool", "paint")
	p.Set("brush", -7)
	p.Press(0, 2)
	p.Do(explorer.Drag, "", "", explorer.Cell{Row: 1, Col: 2})
	p.HasBoard("2 3\n1 12 -7\n-30 8 -7\n")
	if code := p.Do("copy", "go", "").Copy.Text; !strings.Contains(code, "\t{-30, 8, -7},\n") {
		t.Errorf("the cell is\n%s", code)
	}
	p.Do("open", "", "5\t6\t7\r\n")
	p.HasBoard("1 3\n5 6 7\n")
	resp := p.Try(explorer.Action{Kind: "open", Value: strings.Repeat("1 ", 101)})
	if !strings.Contains(resp.Error, "at most") {
		t.Errorf("got %q", resp.Error)
	}
}

func TestCharacters(t *testing.T) {
	p := open(t, Model{}, "2 3\nS.#\n...\n")
	p.Press(0, 2) // erases the only wall, whose tool stays
	p.Press(1, 0)
	p.Do(explorer.Drag, "", "", explorer.Cell{Row: 1, Col: 1})
	p.HasBoard("2 3\nS..\n##.\n")
	p.Set("tool", "type")
	p.Press(0, 2)
	write(p, "éx")
	p.Set("rows", 3)
	p.HasBoard("3 3\nS.é\nx#.\n...\n")
	before := p.State.Board
	p.Do("random", "", "1")
	sorted := func(text string) string { return string(slices.Sorted(slices.Values([]rune(text)))) }
	if p.State.Board == before || sorted(p.State.Board) != sorted(before) {
		t.Errorf("Random gave\n%s", p.State.Board)
	}
	p.Do("preset", "", "0")
	p.HasBoard("5 5\n" + strings.Repeat(".....\n", 5))
}
