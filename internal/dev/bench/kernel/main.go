// Kernel measures gridbook's kernel and export beside GoNB in one run, and prints
// Markdown tables.
//
// Run it in the checkout, with jupyter, gonb, goimports and gopls on PATH:
//
//	go run ./internal/dev/bench/kernel [-runs N] [-peer GRIDBOOK] [cells|export]
//
// With -peer, cells are measured beside another gridbook binary, such as an
// earlier release, and GoNB is not needed.
//
// Both kernels are registered by "gridbook kernel install", import the same
// library, and start with its packages already in Go's build cache.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"strings"
)

// A bench is a scratch folder with the binary under test, its cache, a copy of
// the lessons, and a Jupyter prefix for each kernel.
type bench struct {
	dir      string
	gridbook string
	peer     string // another gridbook, or "" for GoNB
}

func main() {
	runs := flag.Int("runs", 15, "take the median of this many cells of each kind")
	peer := flag.String("peer", "", "time cells beside this gridbook binary, not GoNB")
	flag.Parse()
	if only := flag.Arg(0); flag.NArg() > 1 || only != "" && only != "cells" && only != "export" {
		fmt.Fprintln(os.Stderr, "usage: kernel [-runs N] [-peer GRIDBOOK] [cells|export]")
		os.Exit(2)
	}
	if err := run(max(*runs, 1), *peer, flag.Arg(0)); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(runs int, peer, only string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	dir, err := os.MkdirTemp("", "gridbook-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	b := bench{dir: dir, gridbook: filepath.Join(dir, "gridbook"), peer: peer}
	if err := b.setUp(ctx); err != nil {
		return err
	}
	fmt.Printf("%s, %s/%s, %d cores\n\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	if only != "export" {
		for _, table := range []func(context.Context, int) error{b.compareCells, b.timeControls, b.timeValues} {
			if err := table(ctx, runs); err != nil {
				return err
			}
		}
	}
	if only != "cells" && peer == "" {
		return b.compareExports(ctx)
	}
	return nil
}

func (b bench) setUp(ctx context.Context) error {
	build := exec.CommandContext(ctx, "go", "build", "-o", b.gridbook, "gridbook")
	build.Stderr = os.Stderr
	if err := build.Run(); err != nil {
		return err
	}
	theirs := []string{b.gridbook, "kernel", "install", "--prefix", "theirs", "--gonb"}
	if b.peer != "" {
		theirs = []string{b.peer, "kernel", "install", "--prefix", "theirs"}
	}
	for _, command := range [][]string{
		theirs,
		{b.gridbook, "kernel", "install", "--prefix", "ours"},
		{b.gridbook, "new", "lessons"},
	} {
		if _, err := b.output(ctx, command[0], command[1:]...); err != nil {
			return err
		}
	}
	return nil
}

func (b bench) peerName() string {
	if b.peer == "" {
		return "GoNB"
	}
	return filepath.Base(b.peer)
}

// data returns Jupyter's data folder under the prefix "ours" or "theirs".
func (b bench) data(prefix string) string { return filepath.Join(b.dir, prefix, "share", "jupyter") }

// output runs a program in the scratch folder. For Jupyter's own programs, the
// kernel named gridbook is GoNB.
func (b bench) output(ctx context.Context, program string, args ...string) ([]byte, error) {
	var stderr strings.Builder
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Stderr = b.dir, &stderr
	cmd.Env = append(os.Environ(), "GRIDBOOK_CACHE="+filepath.Join(b.dir, "cache"), "JUPYTER_PATH="+b.data("theirs"))
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w\n%s%s", filepath.Base(program), args[0], err, out, &stderr)
	}
	return out, nil
}
