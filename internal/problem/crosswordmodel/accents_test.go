package crosswordmodel

import (
	"encoding/base64"
	"slices"
	"testing"

	"gridbook/internal/explorer"
)

func TestFoldingAccents(t *testing.T) {
	p := open(t, "...\n.##\nété et", "")
	p.Says("No answer")
	p.Set("accents", "fold")
	p.Says("Exactly one answer.")
	p.Do("mode", "", explorer.ModeStep)
	p.Step(1000)
	p.Says("this is an answer")
	p.Do("mode", "", explorer.ModeEdit)
	p.Set("accents", "count")
	p.Says("No answer")
}

func TestLettersOfSeveralCodePoints(t *testing.T) {
	p := open(t, "...\n.##\nकिताब किला", "")
	if got, want := p.View.Panes[0].Marks[0].Texts, []string{"कि", "ता", "ब", "ला"}; !slices.Equal(got, want) {
		t.Errorf("the grid shows %q, want %q", got, want)
	}
	p.Press(0, 0)
	for _, key := range "किताब" {
		p.Do(explorer.Key, "", string(key))
	}
	p.HasBoard("2 3 2\nकिताब\n.##\nकिताब किला\n")
	p.Says("Exactly one answer.")
}

func TestOpeningAPublishedCrossword(t *testing.T) {
	p := open(t, "", "")
	xd := "Title: A ring\nRebus: 1=COD\n\n\n1AT\nO#E\nWIN\n"
	p.Do("file", "ring.xd", base64.StdEncoding.EncodeToString([]byte(xd)))
	p.HasBoard("3 3 4\n...\n.#.\n...\nCAT COW TEN WIN\n")
	p.Says("a rebus cell counts as its first letter")
}
