package explorer_test

import (
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf16"

	"gridbook/internal/explorer"
	"gridbook/internal/explorer/explorertest"
	"gridbook/internal/problem"
)

func open(t testing.TB, name, mode string) *explorertest.Page {
	t.Helper()
	problem, err := problem.Find(name)
	if err != nil {
		t.Fatal(err)
	}
	return explorertest.Open(t, name, problem.Explorer, "", mode)
}

func TestEveryPresetOpensInEveryMode(t *testing.T) {
	for _, problem := range problem.All {
		info := problem.Explorer.Info()
		for i, preset := range info.Presets {
			for _, mode := range info.Modes {
				p := open(t, problem.Name, mode.Value)
				resp := p.Send(explorer.Action{Kind: "preset", Value: fmt.Sprint(i)})
				if resp.Error != "" || p.State.Board == "" || p.View.Status.Text == "" || p.View.Hint == "" {
					t.Errorf("%s, %s, %s: error %q, status %q, hint %q", problem.Name, preset.Label, mode.Label,
						resp.Error, p.View.Status.Text, p.View.Hint)
				}
			}
		}
	}
}

func TestFigureIsSentOnlyWhenItChanges(t *testing.T) {
	p := open(t, "joc", explorer.ModeStep)
	p.Step(3)
	if p.View.Panes[0].Spec != nil {
		t.Error("a step sent the figure again")
	}
	p.Do("random", "", "5")
	if p.View.Panes[0].Spec == nil {
		t.Error("a new board came with no figure")
	}
}

func TestBadInputIsNamed(t *testing.T) {
	file := func(s string) string { return base64.StdEncoding.EncodeToString([]byte(s)) }
	for _, test := range []struct {
		problem string
		action  explorer.Action
		want    string
	}{
		{"joc", explorer.Action{Kind: "open", Value: "2 2\n..\n.x\n"}, `line 3: found "x" in row 2, column 2`},
		{"joc", explorer.Action{Kind: "open"}, "line 1: found no board"},
		{"joc", explorer.Action{Kind: "file", Name: "my.in", Value: file("2 2\n..\n..\n1\n0 0\n")},
			"my.in:5: found the start (0, 0) outside"},
		{"joc", explorer.Action{Kind: "open", Value: "Big\n1 201\n" + strings.Repeat(".", 201)},
			"line 2: found a board of 1×201 cells, expected at most 200×200 in an explorer"},
		{"joc", explorer.Action{Kind: "set", Name: "rows", Value: "0"},
			`the number of rows is "0", expected a whole number from 1 to 200`},
		{"joc", explorer.Action{Kind: "random", Value: "1.5"}, `the seed is "1.5"`},
		{"tromino", explorer.Action{Kind: "open", Value: "1\n4\n4 4\n"}, "line 3: found the hole (4, 4) outside"},
		{"tromino", explorer.Action{Kind: "open", Value: "0"}, "found 0 cases"},
		{"tromino", explorer.Action{Kind: "open", Value: "2 2 0 0 256 0 0"},
			"found a side of 256 in case 2, expected at most 128"},
		{"tromino", explorer.Action{Kind: "open", Value: "3 129"},
			"found a shape of 3×129 cells, expected at most 128"},
		{"crossword", explorer.Action{Kind: "open", Value: "he\na"}, `line 2: found the one-letter word "a"`},
		{"crossword", explorer.Action{Kind: "open", Value: strings.Repeat("long", 20) + " word"},
			"expected at most 70×70"},
		{"crossword", explorer.Action{Kind: "open", Value: "1 71 0\n" + strings.Repeat(".", 71)},
			"expected at most 70×70"},
	} {
		if got := open(t, test.problem, "").Try(test.action); !strings.Contains(got.Error, test.want) ||
			got.State != nil {
			t.Errorf("%s, %.60v: error %q, want %q in it and no state", test.problem, test.action, got.Error, test.want)
		}
	}
}

func TestFileInUTF16WithSeveralCases(t *testing.T) {
	var data []byte
	for _, unit := range utf16.Encode([]rune("\ufeff2\r\n2\r\n0 1\r\n4\r\n3 3\r\n")) {
		data = append(data, byte(unit), byte(unit>>8))
	}
	p := open(t, "tromino", "")
	p.Do("file", "cases.in", base64.StdEncoding.EncodeToString(data))
	p.HasBoard("1\n2\n0 1\n")
	p.Says("the first of 2 cases")
	if got := fmt.Sprintf("%q", p.Frame.Cases); got != `["1\n2\n0 1\n" "1\n4\n3 3\n"]` {
		t.Errorf("the cases are %s", got)
	}
}

// TestMonkey does what the view offers, at random, with some nonsense among it.
// Nothing may panic, and the state alone must be enough to show the same again.
func TestMonkey(t *testing.T) {
	for _, problem := range problem.All {
		for seed := range uint64(4) {
			rng := rand.New(rand.NewPCG(seed, 1))
			p := open(t, problem.Name, "")
			for i := range 250 {
				a := randomAction(rng, p)
				if resp := p.Try(a); resp.Error != "" || i%25 != 0 {
					continue
				}
				fresh := open(t, problem.Name, "")
				fresh.State = p.State
				fresh.Do("show", "", "")
				checkLink(t, problem.Name, p)
				if fresh.Words() != p.Words() || fresh.View.Panes[0].Figure != p.View.Panes[0].Figure {
					t.Fatalf("%s, seed %d, after %+v: a new worker shows\n%s\nbut the old one\n%s", problem.Name,
						seed, a, fresh.Words(), p.Words())
				}
			}
		}
	}
}

// checkLink fails unless whoever follows a page's link sees what the page shows.
func checkLink(t *testing.T, problem string, sender *explorertest.Page) {
	t.Helper()
	receiver := open(t, problem, "")
	receiver.Do("link", "", sender.Do("copy", "link", "").Copy.Text)
	sent, got := sender.View, receiver.View
	if got.Status != sent.Status || got.Panes[0].Figure != sent.Panes[0].Figure {
		t.Fatalf("the sender sees\n%s\nbut the receiver\n%s", sender.Words(), receiver.Words())
	}
}

func randomAction(rng *rand.Rand, p *explorertest.Page) explorer.Action {
	one := func(from ...string) string { return from[rng.IntN(len(from))] }
	cell := func() explorer.Cell { return explorer.Cell{Row: rng.IntN(7) - 1, Col: rng.IntN(7) - 1} }
	value := one("1", "2", "3", "5", "7", "0", "-1", "", "x", "0 1", "ab cd no")
	switch kind := one("press", "press", "press", "drag", "key", "set", "set", "step", "step", "answer", "mode",
		"predict", "point", "move", "random"); kind {
	case "press", "drag":
		return explorer.Action{Kind: kind, Cells: []explorer.Cell{cell(), cell(), cell()}[:rng.IntN(4)]}
	case "point":
		return explorer.Action{Kind: kind, Value: one("1", "99", "1 across", ""),
			Cells: []explorer.Cell{cell()}[:rng.IntN(2)]}
	case "key":
		return explorer.Action{Kind: kind, Value: one("#", ".", "c", "é", "7", "Backspace", "Delete", "<", "", "ß")}
	case "set":
		if len(p.View.Controls) == 0 {
			return explorer.Action{Kind: kind, Name: "nothing"}
		}
		control := p.View.Controls[rng.IntN(len(p.View.Controls))]
		if len(control.Options) > 0 {
			value = control.Options[rng.IntN(len(control.Options))].Value
		}
		return explorer.Action{Kind: kind, Name: control.Name, Value: value}
	case "step":
		return explorer.Action{Kind: kind, Name: one("to", "by"), Value: one("1", "-1", "4", "9999")}
	case "mode":
		return explorer.Action{Kind: kind, Value: one("edit", "step", "play")}
	case "predict":
		return explorer.Action{Kind: kind, Value: one("true", "false", "false")}
	case "move":
		return explorer.Action{Kind: kind, Value: one("ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Home", "End")}
	default:
		return explorer.Action{Kind: kind, Value: value}
	}
}
