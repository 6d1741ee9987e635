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
	"slices"
	"strings"

	"gridbook/internal/dev/bench/scratch"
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
	scratch.Folder
	runs int // how many times to repeat a quick measurement
}

func main() {
	if len(os.Args) > 1 && os.Args[1] == launchFlag {
		os.Exit(launch(os.Args[2:]))
	}
	runs := flag.Int("runs", 5, "take the median of this many runs")
	flag.Parse()
	var known []string
	for _, s := range sections {
		known = append(known, s.name)
	}
	for _, name := range flag.Args() {
		if !slices.Contains(known, name) {
			fmt.Fprintf(os.Stderr, "unknown section %q, expected one of: %s\n", name, strings.Join(known, ", "))
			os.Exit(2)
		}
	}
	scratch.Main(func(ctx context.Context, f scratch.Folder) error {
		return (&bench{f, max(*runs, 1)}).run(ctx, flag.Args())
	})
}

func (b *bench) run(ctx context.Context, names []string) error {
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
