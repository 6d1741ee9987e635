package similar

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

const (
	given = "func best(xs []int, limit int) (int, error) {\n\tif len(xs) == 0 || limit < 0 {\n" +
		"\t\treturn 0, errors.New(\"bad\")\n\t}\n"
	usual = given + "sum := 0\nfor _, x := range xs {\nif x <= limit {\nsum += x\n}\n}\nreturn sum, nil\n}"
	rare  = given + "seen := map[int]bool{0: true}\nfor i := len(xs) - 1; i >= 0; i-- {\nfor s := range maps.Clone(seen) {\n" +
		"seen[min(s+xs[i], limit)] = true\n}\n}\nreturn slices.Max(slices.Collect(maps.Keys(seen))), nil\n}"
	other = given + "slices.Sort(xs)\nn, _ := slices.BinarySearch(xs, limit+1)\nswitch {\ncase n == 0:\nreturn 0, nil\n" +
		"default:\nreturn xs[n-1] * 2, nil\n}\n}"
)

func describe(pairs []*Pair) (lines []string) {
	for _, p := range pairs {
		lines = append(lines, fmt.Sprint(p.A, p.B, len(p.Matches)))
	}
	return lines
}

func never(int, int) bool { return false }

func TestCode(t *testing.T) {
	copied := strings.NewReplacer("seen", "got", ">= 0", "> -1", "\nfor", " // mine\n\n\tfor").Replace(rare)
	answers := []string{usual, rare, usual, other, usual, copied, usual, usual, "", given + "}", usual}
	pairs, total := Code.Pairs(given, []Question{{"best", answers}}, 10, never)
	if got := describe(pairs); !slices.Equal(got, []string{"1 5 1"}) || total != 1 {
		t.Fatalf("got %q of %d", got, total)
	}
	side := pairs[0].Matches[0].B
	var whole, shared string
	for _, piece := range side.Pieces {
		if whole += piece.Text; piece.Shared {
			shared += piece.Text
		}
	}
	if whole != copied || !strings.Contains(shared, "got[min(") || strings.Contains(shared, "errors") ||
		strings.Contains(shared, "> -1") || side.Percent < 80 || side.Percent == 100 {
		t.Errorf("%d%% is shared: %s", side.Percent, shared)
	}
	isOneStudent := func(a, _ int) bool { return a == 1 }
	if pairs, _ := Code.Pairs(given, []Question{{"best", answers}}, 10, isOneStudent); len(pairs) > 0 {
		t.Errorf("got %q, though it is one student", describe(pairs))
	}
	if SameCode(rare, copied) || !SameCode(rare, strings.ReplaceAll(rare, "seen", "got")) || SameCode("", "") {
		t.Error("SameCode is wrong")
	}
}

func TestProse(t *testing.T) {
	const question = "Is one value for each cell still enough, and why is that so?"
	pairs, _ := Prose.Pairs(question, []Question{{"why", []string{
		question + " No.",
		question + " Yes.",
		"Нет, потому что лучший ход теперь зависит от счёта обоих игроков.",
		"нет: потому что лучший ход теперь зависит от счёта обоих игроков",
		"不够，因为最佳走法现在取决于双方的得分。",
		"我认为不够，因为最佳走法现在取决于双方的得分。",
		"The best move now depends on both scores, so it is not.",
		"No, since a player near ten points should take risks.",
	}}}, 10, never)
	if got := describe(pairs); !slices.Equal(got, []string{"4 5 1", "2 3 1"}) {
		t.Errorf("got %q", got)
	}
}

// In a large class, each student has one of twenty solutions.
func BenchmarkPairs(b *testing.B) {
	answers := make([]string, 1000)
	for i := range answers {
		answers[i] = strings.NewReplacer("0", fmt.Sprint(i%20), "true", fmt.Sprint(i%20)).Replace(rare)
	}
	for b.Loop() {
		Code.Pairs(given, slices.Repeat([]Question{{"best", answers}}, 6), 15, never)
	}
}
