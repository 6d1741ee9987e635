package explorer_test

import (
	"slices"
	"strings"
	"testing"

	"gridbook/internal/explorer"
)

type pinnedLink struct {
	problem, link, board, mode string
	predict                    bool
}

// These links are in the hands of classes. Add to them, but never change one.
var version1 = []pinnedLink{
	{"joc", "v=1&problem=joc&sum=0ff27a2f&board=MiAzCi5DIwpTLkIKMQoxIDEK",
		"2 3\n.C#\nS.B\n1\n1 1\n", "edit", false},
	{"tromino", "v=1&problem=tromino&mode=play&sum=e26a9053&board=MQo3CjIgNAo",
		"1\n7\n2 4\n", "play", false},
	{"crossword", "v=1&problem=crossword&mode=step&predict=1&sum=c9928bf2&board=MiAzIDIKLi4uCiMuIwrDqXTDqSB0eQo",
		"2 3 2\n...\n#.#\nété ty\n", "step", true},
}

var version2 = []pinnedLink{
	{"joc", "v=2&problem=joc&mode=play&work=eyJzZXR0aW5ncyI6eyJzaWRlIjoiYW5hIn0sIm1vdmVzIjpbWzAsMV1dfQ" +
		"&sum=aaf83fff&board=MiAzCi5DIwpTLkIKMQoxIDEK",
		"2 3\n.C#\nS.B\n1\n1 1\n", "play", false},
}

func TestLinksOfEveryVersionStillOpen(t *testing.T) {
	for _, pinned := range slices.Concat(version1, version2) {
		for _, link := range []string{pinned.link, pinned.link + "&later=field"} {
			p := open(t, pinned.problem, "")
			p.Do("link", "", "#"+link)
			p.HasBoard(pinned.board)
			if p.State.Mode != pinned.mode || p.State.Predict != pinned.predict {
				t.Errorf("%s opens in mode %q with predict %v", link, p.State.Mode, p.State.Predict)
			}
			if got := p.Do("copy", "link", "").Copy.Text; got != pinned.link {
				t.Errorf("the link is written as\n%s, want\n%s", got, pinned.link)
			}
		}
	}
}

func TestLinksHoldWhatIfBoards(t *testing.T) {
	for problem, board := range map[string]string{
		"joc": ".7\n92", "tromino": "#..#\n....\n....\n#..#", "crossword": "earth mars saturn",
	} {
		p := open(t, problem, explorer.ModeStep)
		p.Do("open", "", board)
		p.Step(2)
		if checkLink(t, problem, p); p.State.Step != 2 {
			t.Errorf("%s is at step %d", problem, p.State.Step)
		}
	}
}

func TestDamagedLinksAreRefused(t *testing.T) {
	for _, pinned := range slices.Concat(version1, version2) {
		p := open(t, pinned.problem, "")
		board := strings.Index(pinned.link, "board=") + len("board=")
		for i := range len(pinned.link) {
			damaged := []string{pinned.link[:i]}
			if i >= board && i < len(pinned.link)-1 {
				damaged = append(damaged, pinned.link[:i]+"_"+pinned.link[i+1:])
			}
			for _, link := range damaged {
				got := p.Try(explorer.Action{Kind: "link", Value: link}).Error
				if !strings.HasPrefix(got, "the link is damaged") {
					t.Errorf("%s: error %q, want a damaged link", link, got)
				}
			}
		}
	}
}

func TestLinksForOtherPagesAreExplained(t *testing.T) {
	for link, want := range map[string]string{
		version1[1].link:  `a board of "tromino", but this page explores joc`,
		"v=3&problem=joc": `version "3", but this page reads up to version 2`,
		"v=1&problem=joc&sum=fd165a5d&board=MSAxCngK": `line 2: found "x"`,
	} {
		got := open(t, "joc", "").Try(explorer.Action{Kind: "link", Value: link}).Error
		if !strings.Contains(got, want) {
			t.Errorf("%s: error %q, want %q in it", link, got, want)
		}
	}
}
