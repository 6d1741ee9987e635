package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// compareExports turns all lessons into HTML twice with each tool: when neither
// has built any of their cells, and again with nothing changed.
func (b bench) compareExports(ctx context.Context) error {
	lessons, err := filepath.Glob(filepath.Join(b.Dir, "lessons", "*.ipynb"))
	if err != nil {
		return err
	}
	if _, err := b.Output(ctx, b.Gridbook, "doctor", "--prepare"); err != nil {
		return err
	}
	// GoNB builds with plain "go build", whose packages may not be cached yet.
	build := exec.CommandContext(ctx, "go", "build",
		"gridbook/kernel_ext/...", "gridbook/charts/...", "gridbook/solvers/...")
	if err := build.Run(); err != nil {
		return err
	}
	nbconvert := []string{"jupyter", "nbconvert", "--execute", "--to", "html", "--output-dir", "converted"}
	fmt.Printf("| export of %d lessons | nbconvert with GoNB | gridbook | times faster |\n", len(lessons))
	fmt.Println("| --- | ---: | ---: | ---: |")
	for _, state := range []string{"no cell cached", "unchanged"} {
		theirs, err := b.seconds(ctx, append(nbconvert, lessons...)...)
		if err != nil {
			return err
		}
		ours, err := b.seconds(ctx, b.Gridbook, "export", "lessons", "-o", "exported")
		if err != nil {
			return err
		}
		if err := b.checkFigures(lessons); err != nil {
			return err
		}
		fmt.Printf("| %s | %.1f s | %.2f s | %.1f |\n", state, theirs, ours, theirs/ours)
	}
	return nil
}

func (b bench) seconds(ctx context.Context, argv ...string) (float64, error) {
	began := time.Now()
	_, err := b.Output(ctx, argv...)
	return time.Since(began).Seconds(), err
}

// checkFigures makes sure that both tools did the work that they were timed on.
func (b bench) checkFigures(lessons []string) error {
	for _, lesson := range lessons {
		for _, folder := range []string{"converted", "exported"} {
			path := filepath.Join(b.Dir, folder, strings.TrimSuffix(filepath.Base(lesson), ".ipynb")+".html")
			page, err := os.ReadFile(path)
			if err != nil {
				return err
			}
			if !strings.Contains(string(page), "<gridbook-figure ") {
				return fmt.Errorf("%s has no figure", path)
			}
		}
	}
	return nil
}
