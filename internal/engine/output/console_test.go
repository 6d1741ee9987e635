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
