package main

import (
	"bufio"
	"bytes"
	"context"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"gridbook/solvers/joc"
	"gridbook/solvers/tromino"
)

//go:embed cpp
var peers embed.FS

// A workload is an input for joc or tromino.
type workload struct {
	problem, label string
	cells          int
	write          func(*bufio.Writer)
}

// games returns random joc boards with up to 100 starts each.
func games(label string, cases, rows, cols int) workload {
	return workload{"joc", label, cases * rows * cols, func(w *bufio.Writer) {
		for seed := range cases {
			b, rng := joc.Random(seed, rows, cols), rand.New(rand.NewPCG(uint64(seed), 0))
			for len(b.Starts) < 100 {
				if c := (joc.Cell{Row: 1 + rng.IntN(rows), Col: 1 + rng.IntN(cols)}); b.CheckStart(c) == nil {
					b.Starts = append(b.Starts, c)
				}
			}
			fmt.Fprint(w, b)
		}
	}}
}

// tilings returns tromino boards with random holes.
func tilings(label string, cases, n int) workload {
	return workload{"tromino", label, cases * n * n, func(w *bufio.Writer) {
		boards := make([]tromino.Board, cases)
		for seed := range boards {
			boards[seed] = tromino.Random(seed, n)
		}
		fmt.Fprint(w, tromino.Input(boards...))
	}}
}

// save writes the input to a file, in place of the last one, and returns its path.
func (b *bench) save(load workload) (string, error) {
	f, err := os.Create(filepath.Join(b.Dir, "board.in"))
	if err != nil {
		return "", err
	}
	w := bufio.NewWriter(f)
	load.write(w)
	return f.Name(), errors.Join(w.Flush(), f.Close())
}

func compareWithCPP(ctx context.Context, b *bench) error {
	version, err := b.Output(ctx, "g++", "--version")
	if err != nil {
		return err
	}
	version, _, _ = strings.Cut(version, "\n")
	table("joc and tromino beside C++",
		fmt.Sprintf("The peer is a plain solution with buffered I/O, built by %s with `-O2`. "+
			"Outputs are checked to be equal, "+
			"then timed into the null device; median of %d runs.", version, b.runs),
		"input", "gridbook", "C++", "C++ ÷ gridbook", "gridbook's memory", "C++'s memory")
	for _, load := range []workload{
		games("100×100, 100 starts (the judge's largest)", 1, 100, 100),
		games("5,000×5,000", 1, 5000, 5000),
		tilings("n = 64 (the judge's largest)", 1, 64),
		tilings("n = 64, 1,000 cases", 1000, 64),
		tilings("n = 4,096", 1, 4096),
	} {
		input, err := b.save(load)
		if err != nil {
			return err
		}
		peer, err := b.compilePeer(ctx, load.problem)
		if err != nil {
			return err
		}
		ours, theirs := b.solve(input, load.problem), process{Argv: []string{peer}, Stdin: input}
		if err := sameOutput(ctx, ours, theirs); err != nil {
			return fmt.Errorf("%s, %s: %w", load.problem, load.label, err)
		}
		m, err := b.medians(ctx, 0, ours, theirs)
		if err != nil {
			return err
		}
		row(load.problem+", "+load.label, milliseconds(m[0].Wall), milliseconds(m[1].Wall),
			fmt.Sprintf("%.1f×", m[1].Wall.Seconds()/m[0].Wall.Seconds()), megabytes(m[0].Peak), megabytes(m[1].Peak))
	}
	return nil
}

// compilePeer builds a problem's C++ solution, once, and returns its path.
func (b *bench) compilePeer(ctx context.Context, problem string) (string, error) {
	binary, source := filepath.Join(b.Dir, problem+".exe"), filepath.Join(b.Dir, problem+".cpp")
	if _, err := os.Stat(binary); err == nil {
		return binary, nil
	}
	code, err := peers.ReadFile("cpp/" + problem + ".cpp")
	if err != nil {
		return "", err
	}
	if err := os.WriteFile(source, code, 0o600); err != nil {
		return "", err
	}
	_, err = b.Output(ctx, "g++", "-O2", "-std=c++17", "-o", binary, source)
	return binary, err
}

func sameOutput(ctx context.Context, p, q process) error {
	var sums [2][]byte
	for i, p := range []process{p, q} {
		hash := sha256.New()
		if _, err := measure(ctx, p, hash); err != nil {
			return err
		}
		sums[i] = hash.Sum(nil)
	}
	if !bytes.Equal(sums[0], sums[1]) {
		return errors.New("the outputs differ")
	}
	return nil
}

func measureGrowth(ctx context.Context, b *bench) error {
	table("Growth",
		"Time includes starting the process. A tromino side must be a power of two, so its boards grow 16-fold.",
		"input", "million cells", "time", "ns a cell", "peak memory")
	for _, load := range []workload{
		games("1,000×1,000", 1, 1000, 1000),
		games("3,162×3,162", 1, 3162, 3162),
		games("10,000×10,000 (the limit)", 1, 10000, 10000),
		games("100×100, 100 cases", 100, 100, 100),
		games("100×100, 1,000 cases", 1000, 100, 100),
		games("100×100, 10,000 cases", 10000, 100, 100),
		tilings("n = 512", 1, 512),
		tilings("n = 2,048", 1, 2048),
		tilings("n = 8,192 (the limit)", 1, 8192),
		tilings("n = 64, 250 cases", 250, 64),
		tilings("n = 64, 2,500 cases", 2500, 64),
		tilings("n = 64, 25,000 cases", 25000, 64),
	} {
		input, err := b.save(load)
		if err != nil {
			return err
		}
		m, err := b.medians(ctx, 0, b.solve(input, load.problem))
		if err != nil {
			return err
		}
		row(load.problem+", "+load.label, fmt.Sprintf("%.1f", float64(load.cells)/1e6), milliseconds(m[0].Wall),
			fmt.Sprintf("%.1f", float64(m[0].Wall.Nanoseconds())/float64(load.cells)), megabytes(m[0].Peak))
	}
	return nil
}

func measureRefusals(ctx context.Context, b *bench) error {
	table("Refusing a header", "Each input must end in exit status 2.", "input", "time", "peak memory")
	for _, c := range []struct{ problem, label, text string }{
		{"joc", "2,000,000,000×2,000,000,000", "2000000000 2000000000\n..\n"},
		{"joc", "10,001×10,000, then 60 MB on the same line", "10001 10000 " + strings.Repeat(".", 60e6)},
		{"joc", "10,000,001 starts", "1 1\n.\n10000001\n1 1\n"},
		{"joc", "10,000×10,000 promised, one row given", "10000 10000\n" + strings.Repeat(".", 10000)},
		{"tromino", "n = 16,384", "1\n16384\n0 0\n"},
		{"crossword", "100,000×100,000", "100000 100000 2\n..\n"},
		{"crossword", "1,000,001 words", "1 2 1000001\n..\nab\n"},
	} {
		input, err := b.save(workload{write: func(w *bufio.Writer) { fmt.Fprint(w, c.text) }})
		if err != nil {
			return err
		}
		m, err := b.medians(ctx, 2, b.solve(input, c.problem))
		if err != nil {
			return err
		}
		row(c.problem+", "+c.label, milliseconds(m[0].Wall), megabytes(m[0].Peak))
	}
	return nil
}
