// Solvers measures "gridbook solve" beside its peers, and prints Markdown tables.
// It builds everything afresh, and checks that the programs' answers agree.
//
// Run it in the checkout, with g++ and cadical on PATH:
//
//	go run ./internal/dev/bench/solvers [-runs N] [SECTION...]
//
// Times and peak memory are those of whole processes.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// A section is one comparison, which prints its own tables.
type section struct {
	name string
	run  func(context.Context, *bench) error
}

var sections = []section{
	{"cpp", compareWithCPP},
	{"growth", measureGrowth},
	{"limits", measureRefusals},
	{"cadical", compareWithCaDiCaL},
	{"seeds", measureSeeds},
	{"frontier", measureFrontier},
}

// A bench is what the sections share.
type bench struct {
	root     string // the checkout
	dir      string // scratch space, removed at the end
	gridbook string // the binary under test
	runs     int    // how many times to repeat a quick measurement
}

func main() {
	if len(os.Args) > 1 && os.Args[1] == launchFlag {
		os.Exit(launch(os.Args[2:]))
	}
	runs := flag.Int("runs", 5, "take the median of this many runs")
	flag.Parse()
	if err := run(max(*runs, 1), flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(runs int, names []string) error {
	var known []string
	for _, s := range sections {
		known = append(known, s.name)
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return fmt.Errorf("unknown section %q, expected one of: %s", name, strings.Join(known, ", "))
		}
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	dir, err := os.MkdirTemp("", "gridbook-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)

	b := &bench{dir: dir, gridbook: filepath.Join(dir, "gridbook.exe"), runs: runs}
	if b.root, err = output(ctx, "go", "list", "-m", "-f", "{{.Dir}}", "gridbook"); err != nil {
		return err
	}
	if _, err := output(ctx, "go", "build", "-C", b.root, "-o", b.gridbook, "."); err != nil {
		return err
	}
	fmt.Printf("%s, %s/%s, %d cores.\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())

	// A section that lacks its peer should not hide the others' figures.
	var failures []error
	for _, s := range sections {
		if ctx.Err() == nil && (len(names) == 0 || slices.Contains(names, s.name)) {
			if err := s.run(ctx, b); err != nil {
				failures = append(failures, fmt.Errorf("%s: %w", s.name, err))
			}
		}
	}
	return errors.Join(failures...)
}

// output runs a tool, and returns what it printed.
func output(ctx context.Context, argv ...string) (string, error) {
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w", strings.Join(argv, " "), err)
	}
	return strings.TrimSpace(string(out)), nil
}
