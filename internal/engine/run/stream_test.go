package run

import (
	"math/rand/v2"
	"strings"
	"testing"
)

// TestStream writes text in pieces that cut through characters, and drains at random.
func TestStream(t *testing.T) {
	var got strings.Builder
	s, err := newStream(func(text string) { got.WriteString(text) })
	if err != nil {
		t.Fatal(err)
	}
	r := rand.New(rand.NewPCG(1, 2))
	want := strings.Repeat("aț€😀\xff\n", 100_000)
	for written := 0; written < len(want); {
		end := min(len(want), written+r.IntN(1<<r.IntN(18)))
		if _, err := s.w.WriteString(want[written:end]); err != nil {
			t.Fatal(err)
		}
		if written = end; r.IntN(2) == 0 {
			if s.drain(); got.Len() != written {
				t.Fatalf("drained %d of %d bytes", got.Len(), written)
			}
		}
	}
	if s.close(); got.String() != want {
		t.Error("the text was changed")
	}
}
