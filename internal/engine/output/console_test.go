package output

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestConsoleJoinsSplitCharacters(t *testing.T) {
	var got strings.Builder
	console := NewConsole(NewSink(func(e Event) { got.WriteString(e.(Stream).Text) }, false), nil)
	want := strings.Repeat("aț€😀\n", 1000)
	r := rand.New(rand.NewPCG(1, 2))
	for rest := want; rest != ""; {
		n := min(len(rest), r.IntN(8))
		console.Write(Stdout, rest[:n])
		rest = rest[n:]
	}
	console.Write(Stdout, "€"[:2])
	if console.Finish(0); got.String() != want+"\ufffd" {
		t.Error("the text was changed")
	}
}

func TestLinesAreBounded(t *testing.T) {
	for lines, notice := range map[int]string{maxLines: "", maxLines + 1: "at most 10,000 lines"} {
		got := map[string]string{}
		sink := NewSink(func(e Event) { got[e.(Stream).Name] += e.(Stream).Text }, false)
		for range lines {
			sink.Write(Stdout, "1")
			sink.Write(Stdout, "\n")
		}
		sink.Close()
		if got[Stdout] != strings.Repeat("1\n", maxLines) || !strings.Contains(got[Stderr], notice) ||
			notice == "" && got[Stderr] != "" {
			t.Errorf("%d lines gave %d bytes and %q", lines, len(got[Stdout]), got[Stderr])
		}
	}
}

func TestADisplayOfTextIsBounded(t *testing.T) {
	for unit, want := range map[string]string{"\n": "10,000 lines", "ă": "2 MB"} {
		var shown string
		sink := NewSink(func(e Event) { shown = e.(Display).Data["text/plain"].(string) }, false)
		sink.Display(Display{Data: map[string]any{"text/plain": strings.Repeat(unit, 2*MaxText)}}, 0)
		if rest := strings.TrimLeft(shown, unit); len(shown) > MaxText+len(rest)+1 || !strings.Contains(rest, want) {
			t.Errorf("%d bytes were shown, ending in %q", len(shown), rest)
		}
	}
}
