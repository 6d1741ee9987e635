package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"time"

	"gridbook/solvers/crossword"
)

// How long a solver gets for a crossword.
const (
	patience         = 10 * time.Second
	frontierPatience = 30 * time.Second
)

// An attempt is one solver's run on one puzzle. If it timed out, its time is the limit.
type attempt struct {
	measurement
	answered bool // it gave a fill, which was verified
}

func (a attempt) String() string {
	if a.TimedOut {
		return "unsolved"
	}
	return milliseconds(a.Wall)
}

// attempt runs a solver, which exits with the status yes if it has an answer and
// no if there is none. A run of under 0.1 s is repeated for a median.
func (b *bench) attempt(ctx context.Context, p process, yes, no int, verify func([]byte) error) (attempt, error) {
	var out bytes.Buffer
	m, err := measure(ctx, p, &out)
	switch {
	case err != nil:
		return attempt{}, err
	case m.TimedOut:
		m.Wall = p.Timeout
		return attempt{measurement: m}, nil
	case m.Status == yes:
		err = verify(out.Bytes())
	case m.Status != no:
		err = fmt.Errorf("exit status %d", m.Status)
	}
	if err != nil {
		return attempt{}, fmt.Errorf("%s: %w", filepath.Base(p.Argv[0]), err)
	}
	if m.Wall < 100*time.Millisecond {
		medians, err := b.medians(ctx, m.Status, p)
		if err != nil {
			return attempt{}, err
		}
		m = medians[0]
	}
	return attempt{m, m.Status == yes}, nil
}

func (b *bench) tryGridbook(ctx context.Context, p puzzle, limit time.Duration) (attempt, error) {
	input := filepath.Join(b.Dir, "cross.in")
	if err := os.WriteFile(input, []byte(p.String()), 0o600); err != nil {
		return attempt{}, err
	}
	solve := b.solve(input, "crossword")
	solve.Timeout = limit
	return b.attempt(ctx, solve, 0, 1, func(out []byte) error { return crossword.Verify(p.Puzzle, string(out)) })
}

func (b *bench) tryCaDiCaL(ctx context.Context, p puzzle) (attempt, error) {
	f, input := encode(p.Puzzle), filepath.Join(b.Dir, "cross.cnf")
	if err := os.WriteFile(input, f.dimacs(), 0o600); err != nil {
		return attempt{}, err
	}
	verify := func(out []byte) error { return f.decode(p.Puzzle, out).Verify() }
	return b.attempt(ctx, process{Argv: []string{"cadical", "-q", input}, Timeout: patience}, 10, 20, verify)
}

// A comparison is both solvers' attempts on one puzzle.
type comparison struct {
	name         string
	ours, theirs attempt
}

func (c comparison) ratio() float64 { return c.theirs.Wall.Seconds() / c.ours.Wall.Seconds() }

func compareWithCaDiCaL(ctx context.Context, b *bench) error {
	version, err := b.Output(ctx, "cadical", "--version")
	if err != nil {
		return err
	}
	table("Crosswords beside CaDiCaL",
		fmt.Sprintf("CaDiCaL %s reads a ready formula: the time to encode it is left out. Every answer is verified. "+
			"A puzzle that is unsolved in %v counts as %[2]v, so a ratio with one in it is a lower bound.",
			version, patience),
		"puzzles", "gridbook solves", "its slowest", "CaDiCaL solves", "its slowest",
		"CaDiCaL ÷ gridbook, geometric mean")
	byGrade := map[string][]comparison{}
	for _, grade := range []string{"public", "ordinary", "hard"} {
		puzzles, err := b.grade(grade)
		if err != nil {
			return err
		}
		for _, p := range puzzles {
			c := comparison{name: p.name}
			if c.ours, err = b.tryGridbook(ctx, p, patience); err == nil {
				c.theirs, err = b.tryCaDiCaL(ctx, p)
			}
			if err == nil && !c.ours.TimedOut && !c.theirs.TimedOut && c.ours.answered != c.theirs.answered {
				err = errors.New("the solvers disagree on whether there is an answer")
			}
			if err != nil {
				return fmt.Errorf("%s: %w", p.name, err)
			}
			byGrade[grade] = append(byGrade[grade], c)
		}
		summarise(grade, byGrade[grade])
	}
	generated := slices.Concat(byGrade["ordinary"], byGrade["hard"])
	summarise("ordinary and hard", generated)
	summarise("all", slices.Concat(byGrade["public"], generated))
	table("The hard crosswords", "From the same run.", "puzzle", "gridbook", "CaDiCaL", "CaDiCaL ÷ gridbook")
	for _, c := range byGrade["hard"] {
		row(c.name, c.ours.String(), c.theirs.String(), fmt.Sprintf("%.0f×", c.ratio()))
	}
	return nil
}

// summarise prints one row for the comparisons that either solver finished.
func summarise(label string, comparisons []comparison) {
	var ours, theirs []attempt
	logs, n := 0.0, 0
	for _, c := range comparisons {
		ours, theirs = append(ours, c.ours), append(theirs, c.theirs)
		if !c.ours.TimedOut || !c.theirs.TimedOut {
			logs, n = logs+math.Log(c.ratio()), n+1
		}
	}
	if n > 0 {
		row(fmt.Sprintf("%s (%d)", label, len(comparisons)), solved(ours), byTime(ours)[len(ours)-1].String(),
			solved(theirs), byTime(theirs)[len(theirs)-1].String(), fmt.Sprintf("%.1f×", math.Exp(logs/float64(n))))
	}
}

func solved(attempts []attempt) string {
	return fmt.Sprint(len(slices.DeleteFunc(slices.Clone(attempts), func(a attempt) bool { return a.TimedOut })))
}

func byTime(attempts []attempt) []attempt {
	quicker := func(a, b attempt) int { return int((a.Wall - b.Wall).Microseconds()) }
	return slices.SortedFunc(slices.Values(attempts), quicker)
}

// measureSeeds shows that the figures hold for other puzzles of the same kinds.
func measureSeeds(ctx context.Context, b *bench) error {
	const seeds = 10
	table("Crosswords from fresh seeds", fmt.Sprintf("gridbook alone, on %d generated puzzles of each family.", seeds),
		"family", "solved", "median", "slowest")
	once := *b
	once.runs = 1
	for _, family := range slices.Concat(families["ordinary"], families["hard"], families["frontier"][:1]) {
		puzzles, err := generate(family, seeds)
		if err != nil {
			return err
		}
		var attempts []attempt
		for _, p := range puzzles {
			a, err := once.tryPlanted(ctx, p, patience)
			if err != nil {
				return err
			}
			attempts = append(attempts, a)
		}
		attempts = byTime(attempts)
		row(family, solved(attempts), attempts[seeds/2].String(), attempts[seeds-1].String())
	}
	return nil
}

func measureFrontier(ctx context.Context, b *bench) error {
	puzzles, err := b.grade("frontier")
	if err != nil {
		return err
	}
	table("Frontier crosswords", fmt.Sprintf("gridbook alone, for at most %v each.", frontierPatience),
		"puzzle", "time", "peak memory")
	for _, p := range puzzles {
		a, err := b.tryPlanted(ctx, p, frontierPatience)
		if err != nil {
			return err
		}
		row(p.name, a.String(), megabytes(a.Peak))
	}
	return nil
}

// tryPlanted is tryGridbook for a puzzle that is known to have an answer.
func (b *bench) tryPlanted(ctx context.Context, p puzzle, limit time.Duration) (attempt, error) {
	a, err := b.tryGridbook(ctx, p, limit)
	if err == nil && !a.TimedOut && !a.answered {
		err = errors.New(`the verdict was "no answer"`)
	}
	if err != nil {
		return a, fmt.Errorf("%s: %w", p.name, err)
	}
	return a, nil
}
