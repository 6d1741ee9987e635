package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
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
		if err := b.checkFigures(lessons, "converted", "exported"); err != nil {
			return err
		}
		fmt.Printf("| %s | %.1f s | %.2f s | %.1f |\n", state, theirs, ours, theirs/ours)
	}
	return nil
}

// compareConverters turns lessons that hold their outputs into HTML, and runs no cell.
func (b bench) compareConverters(ctx context.Context) error {
	lessons, err := filepath.Glob(filepath.Join(b.Dir, "lessons", "*.ipynb"))
	if err != nil {
		return err
	}
	for _, lesson := range lessons {
		if _, err := b.Output(ctx, b.Gridbook, "run", lesson, "-o", lesson+".run"); err != nil {
			return err
		}
		if err := os.Rename(lesson+".run", lesson); err != nil {
			return err
		}
	}
	project := "project: {render: ['lessons/*.ipynb'], output-dir: quarto}\nformat: html\n"
	if err := os.WriteFile(filepath.Join(b.Dir, "_quarto.yml"), []byte(project), 0o600); err != nil {
		return err
	}
	fmt.Printf("| %d lessons to HTML, from saved outputs | median of 3 |\n| --- | ---: |\n", len(lessons))
	for _, tool := range []struct {
		name, folder string
		argv         []string
	}{
		{"gridbook", "exported", []string{b.Gridbook, "export", "--no-run", "lessons", "-o", "exported"}},
		{"nbconvert", "converted",
			append([]string{"jupyter", "nbconvert", "--to", "html", "--output-dir", "converted"}, lessons...)},
		{"Quarto", "quarto/lessons", []string{"quarto", "render", "--no-execute"}},
	} {
		times := make([]float64, 3)
		for i := range times {
			if times[i], err = b.seconds(ctx, tool.argv...); err != nil {
				return err
			}
		}
		if err := b.checkFigures(lessons, tool.folder); err != nil {
			return err
		}
		slices.Sort(times)
		fmt.Printf("| %s | %.2f s |\n", tool.name, times[1])
	}
	return nil
}

func (b bench) seconds(ctx context.Context, argv ...string) (float64, error) {
	began := time.Now()
	_, err := b.Output(ctx, argv...)
	return time.Since(began).Seconds(), err
}

// checkFigures makes sure that the tools did the work that they were timed on.
func (b bench) checkFigures(lessons []string, folders ...string) error {
	for _, lesson := range lessons {
		for _, folder := range folders {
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
