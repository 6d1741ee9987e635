package crossword_test

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"gridbook/internal/dev/testenv"
	"gridbook/solvers/crossword"
)

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func plant(t testing.TB, seed int, grid []string, alphabet string) *crossword.Puzzle {
	t.Helper()
	p, err := crossword.Plant(seed, grid, alphabet)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// mustSolve fails, where a slower solver would hang, at about ten seconds of work.
func mustSolve(t testing.TB, p *crossword.Puzzle) (crossword.Fill, int64) {
	t.Helper()
	fill, work, err := crossword.SolveWithin(context.Background(), p, 5e9)
	if err == nil {
		err = crossword.Verify(p, fill.String())
	}
	if err != nil {
		t.Fatal(err)
	}
	return fill, work
}

func TestPublicPuzzles(t *testing.T) {
	dir := testenv.Shared(t, "crossword", "public")
	verdicts := map[string]crossword.Verdict{"0": crossword.None, "1": crossword.One, "2+": crossword.Several}
	for _, line := range strings.Split(strings.TrimSpace(readFile(t, filepath.Join(dir, "MANIFEST.tsv"))), "\n")[1:] {
		fields := strings.Fields(line)
		t.Run(fields[0], func(t *testing.T) {
			p := crossword.MustParse(readFile(t, filepath.Join(dir, fields[0]+".in")))
			verdict, fills, err := crossword.Classify(context.Background(), p)
			if want := verdicts[fields[4]]; verdict != want || err != nil {
				t.Fatalf("got %v, %v; want %v", verdict, err, want)
			}
			for _, f := range fills {
				if err := crossword.Verify(p, f.String()); err != nil {
					t.Error(err)
				}
			}
			if want, err := os.ReadFile(filepath.Join(dir, fields[0]+".out")); err == nil { // not all were published
				if err := crossword.Verify(p, string(want)); err != nil {
					t.Errorf("the published answer: %v", err)
				}
				if verdict == crossword.One && strings.TrimSpace(fills[0].String()) != strings.TrimSpace(string(want)) {
					t.Errorf("got\n%vwant\n%s", fills[0], want)
				}
			}
		})
	}
}

func TestPlantedPuzzles(t *testing.T) {
	var chinese strings.Builder
	for r := range rune(5000) {
		chinese.WriteRune('一' + r)
	}
	for _, alphabet := range []string{crossword.Binary, crossword.DNA, crossword.Digits, crossword.English,
		chinese.String()[:3*70], chinese.String()} {
		for seed := range 10 {
			mustSolve(t, plant(t, seed, crossword.Scattered(seed, 5+2*seed, 21, 20+3*seed), alphabet))
		}
	}
	for name, p := range map[string]*crossword.Puzzle{
		"short words":  plant(t, 1, crossword.Scattered(1, 49, 49, 45), crossword.English),
		"many repeats": plant(t, 1, crossword.Scattered(1, 49, 49, 35), crossword.DNA),
		"one length":   plant(t, 1, crossword.Lattice(25, 4), crossword.English),
		"islands":      plant(t, 1, crossword.Lattice(49, 5), crossword.English),
		"no blocks":    plant(t, 1, crossword.Scattered(1, 100, 120, 0), crossword.English),
		"large":        plant(t, 1, crossword.Scattered(1, 320, 320, 20), chinese.String()),
	} {
		t.Run(name, func(t *testing.T) { mustSolve(t, p) })
	}
}

// dictionary returns p with random words added, up to n in all.
func dictionary(t testing.TB, p *crossword.Puzzle, n int) *crossword.Puzzle {
	rng, words := rand.New(rand.NewPCG(1, 2)), p.Words()
	for planted := len(words); len(words) < n; {
		word := make([]byte, len(words[rng.IntN(planted)]))
		for i := range word {
			word[i] = crossword.English[rng.IntN(len(crossword.English))]
		}
		words = append(words, string(word))
	}
	rng.Shuffle(n, func(i, j int) { words[i], words[j] = words[j], words[i] })
	p, err := crossword.New(p.Grid(), words)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestManyMoreWordsThanSlots(t *testing.T) {
	p := dictionary(t, plant(t, 1, crossword.Lattice(15, 4), crossword.English), 50_000)
	if fill, _ := mustSolve(t, p); len(fill.Unused()) != 50_000-len(p.Slots()) {
		t.Errorf("%d words are unused, with %d slots", len(fill.Unused()), len(p.Slots()))
	}
}

// The figures are pinned so that a run on any other kind of machine checks that
// it computes the same. A change to the tuned solver changes them.
func TestAnswerDependsOnThePuzzleAlone(t *testing.T) {
	p := plant(t, 3, crossword.Lattice(26, 4), crossword.English)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, cores := range []int{1, 2, 8} {
		runtime.GOMAXPROCS(cores)
		fill, work := mustSolve(t, p)
		const want = "work 13993873, grid 103411ca"
		if got := fmt.Sprintf("work %d, grid %08x", work, crc32.ChecksumIEEE([]byte(fill.String()))); got != want {
			t.Errorf("on %d cores: %s; want %s", cores, got, want)
		}
	}
}

// A countdown is a context that ends when it has been asked often enough.
type countdown struct {
	context.Context
	left atomic.Int64
}

func (c *countdown) Err() error {
	if c.left.Add(-1) < 0 {
		return context.DeadlineExceeded
	}
	return nil
}

func TestStoppingIsNeverAVerdict(t *testing.T) {
	p := plant(t, 1, crossword.Lattice(37, 4), crossword.English)
	for _, polls := range []int64{0, 1, 10, 100, 400} {
		ctx := &countdown{Context: context.Background()}
		ctx.left.Store(polls)
		if verdict, _, err := crossword.Classify(ctx, p); verdict != crossword.Unknown ||
			!errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("stopped after %d polls: %v, %v", polls, verdict, err)
		}
		if late := -ctx.left.Load(); late > 10 {
			t.Errorf("stopped after %d polls, it went on for %d more", polls, late)
		}
	}
	for _, limit := range []int64{0, 1e3, 1e6, 1e8} {
		fill, work, err := crossword.SolveWithin(context.Background(), p, limit)
		if !errors.Is(err, crossword.ErrLimit) || fill.Complete() || work < limit || work > 2*limit+2e6 {
			t.Errorf("with a limit of %d: work %d, %v", limit, work, err)
		}
	}
}

func TestNoAnswerSaysWhy(t *testing.T) {
	for input, want := range map[string]string{
		"....\n.###\n.###\n.###\nabcd ab": "no answer: 2 slots of length 4, but 1 such word",
		"..\n":                            "no answer: 1 slot of length 2, but 0 such words",
		"x..\nabc":                        `no answer: no word fits "x..", in 1 across`,
		"..\n.#\nab cd":                   "no answer",
	} {
		p := crossword.MustParse(input)
		fill, err := crossword.Solve(p)
		if !errors.Is(err, crossword.ErrNoAnswer) || err.Error() != want || fill.String() != p.Empty().String() {
			t.Errorf("Solve(%q) = %q, %v; want %s", input, fill, err, want)
		}
	}
}

// Thirteen slots start with a, and twelve words do. Search alone would try 12! orders.
func TestPigeonholesAreCounted(t *testing.T) {
	input := strings.Repeat("a.\n##\n", 13) + "ab ac ad ae af ag ah ai aj ak al am zz"
	if _, work, err := crossword.SolveWithin(context.Background(), crossword.MustParse(input), 1e6); !errors.Is(err,
		crossword.ErrNoAnswer) {
		t.Errorf("after work %d: %v", work, err)
	}
}

func BenchmarkSolve(b *testing.B) {
	for name, p := range map[string]*crossword.Puzzle{
		"ordinary":  plant(b, 1, crossword.Scattered(1, 49, 49, 20), crossword.English),
		"scattered": plant(b, 1, crossword.Scattered(1, 49, 49, 45), crossword.English),
		"lattice":   plant(b, 1, crossword.Lattice(29, 4), crossword.English),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				mustSolve(b, p)
			}
		})
	}
}
