// Kernel measures gridbook's kernel and export beside GoNB in one run, and prints
// Markdown tables.
//
// Run it in the checkout, with jupyter on PATH. Convert runs only by name, and
// needs quarto too. GoNB is the version that go.mod pins.
//
//	go run ./internal/dev/bench/kernel [-runs N] [-peer GRIDBOOK] [cells|lesson|export|convert]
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
	"path/filepath"
	"slices"

	"gridbook/internal/dev/bench/scratch"
)

// A bench is a scratch folder with the binary under test, its cache, a copy of
// the lessons, and a Jupyter prefix for each kernel.
type bench struct {
	scratch.Folder
	peer string // another gridbook, or "" for GoNB
}

func main() {
	runs := flag.Int("runs", 15, "take the median of this many cells of each kind")
	peer := flag.String("peer", "", "time cells beside this gridbook binary, not GoNB")
	flag.Parse()
	if flag.NArg() > 1 || !slices.Contains([]string{"", "cells", "lesson", "export", "convert"}, flag.Arg(0)) {
		fmt.Fprintln(os.Stderr, "usage: kernel [-runs N] [-peer GRIDBOOK] [cells|lesson|export|convert]")
		os.Exit(2)
	}
	scratch.Main(func(ctx context.Context, f scratch.Folder) error {
		b := bench{f, *peer}
		// For Jupyter's own programs, the kernel named gridbook is the peer.
		b.Env = append(b.Env, "JUPYTER_PATH="+b.data("theirs"))
		if b.peer == "" {
			if err := usePinnedGoNB(ctx, filepath.Join(b.Dir, "tools")); err != nil {
				return err
			}
		}
		return b.run(ctx, max(*runs, 1), flag.Arg(0))
	})
}

// usePinnedGoNB builds the module's tools into a folder, and puts that ahead of any other GoNB on PATH.
func usePinnedGoNB(ctx context.Context, dir string) error {
	build := exec.CommandContext(ctx, "go", "build", "-o", dir+string(filepath.Separator), "tool")
	if out, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("building GoNB: %w\n%s", err, out)
	}
	return os.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
}

func (b bench) run(ctx context.Context, runs int, only string) error {
	if err := b.setUp(ctx); err != nil {
		return err
	}
	if only == "convert" {
		return b.compareConverters(ctx)
	}
	if only == "" || only == "lesson" {
		if err := b.stepThrough(ctx); err != nil {
			return err
		}
	}
	if only == "" || only == "cells" {
		for _, table := range []func(context.Context, int) error{b.compareCells, b.timeControls, b.timeValues} {
			if err := table(ctx, runs); err != nil {
				return err
			}
		}
	}
	if (only == "" || only == "export") && b.peer == "" {
		return b.compareExports(ctx)
	}
	return nil
}

func (b bench) setUp(ctx context.Context) error {
	theirs := []string{b.Gridbook, "kernel", "install", "--prefix", "theirs", "--gonb"}
	if b.peer != "" {
		theirs = []string{b.peer, "kernel", "install", "--prefix", "theirs"}
	}
	ours := []string{b.Gridbook, "kernel", "install", "--prefix", "ours"}
	return b.Run(ctx, theirs, ours, []string{b.Gridbook, "new", "lessons"})
}

func (b bench) peerName() string {
	if b.peer == "" {
		return "GoNB"
	}
	return filepath.Base(b.peer)
}

// data returns Jupyter's data folder under the prefix "ours" or "theirs".
func (b bench) data(prefix string) string { return filepath.Join(b.Dir, prefix, "share", "jupyter") }
