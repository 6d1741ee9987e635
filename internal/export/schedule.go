package export

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"gridbook/internal/export/page"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
	"gridbook/internal/notebook/runner"
)

// Steps returns how many steps of progress exporting the sources takes.
func Steps(sources []Source, options Options) int {
	steps := len(sources)
	for _, s := range sources {
		if !options.NoRun {
			steps += runner.Count(s.Notebook)
		}
	}
	return steps
}

// makeLessons runs and renders the notebooks, side by side where that is safe.
func makeLessons(ctx context.Context, sources []Source, options Options, beside *liveSite) ([]*page.Lesson, error) {
	notebooks := page.Catalogue{}
	for _, s := range sources {
		notebooks.Add(s.Notebook.Name)
	}
	var steps atomic.Int64
	step := func(what string) {
		if done := steps.Add(1) - 1; options.Progress != nil {
			options.Progress(what, int(done))
		}
	}

	lessons := make([]*page.Lesson, len(sources))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(options.Jobs)
	for _, lane := range lanes(sources, options.Jobs) {
		group.Go(func() error {
			for _, i := range lane {
				nb, toolchain, err := beside.withOutputs(ctx, sources[i], options, step)
				if err != nil {
					return err
				}
				step(page.Name(nb.Name))
				where := page.Options{Dir: sources[i].Dir, Notebooks: notebooks, Language: options.Language, Live: toolchain}
				if lessons[i], err = page.Render(ctx, nb, where); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return lessons, group.Wait()
}

func withOutputs(ctx context.Context, s Source, options Options, step func(what string)) (*ipynb.Notebook, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	run := options.Run
	run.Engine.Dir = s.Dir
	switch {
	case !options.NoRun:
		run.Starting = func(c ipynb.Cell) { step(fmt.Sprintf("%s, cell %d", filepath.Base(s.Notebook.Name), c.Number)) }
		return runner.Run(ctx, s.Notebook, run)
	case options.Edition == edition.Student:
		return s.Notebook, runner.CheckStubs(ctx, s.Notebook, run.Engine)
	}
	return s.Notebook, nil
}

// lanes groups the sources, by index, into lists that may run at the same time.
// One notebook may write a file that a later one reads, so all those that show a
// sign of reaching outside their own process share a lane, in order. With one job,
// all do.
func lanes(sources []Source, jobs int) [][]int {
	reachesOut := regexp.MustCompile(`(?m)\b(os|ioutil|exec|filepath|syscall|net|http|sql)\.[A-Z]` + // by the standard library,
		`|^\s*(//gonb:)?(!|%%\w|%capture)` + // by a command,
		`|^\s*(import[\s(]+)?([\w.]+\s+)?"[\w./-]+"\)?\s*$`) // or by a package that is imported by name
	harmless := regexp.MustCompile(`"(gridbook/.*|github.com/go-echarts/.*|fmt|strings|slices|maps|sort|strconv|time|cmp|math.*)"`)

	var shared []int
	var alone [][]int
	for i, s := range sources {
		if jobs == 1 || slices.ContainsFunc(s.Notebook.Cells, func(c ipynb.Cell) bool {
			return c.Type == ipynb.Code &&
				slices.ContainsFunc(reachesOut.FindAllString(c.Source, -1), func(sign string) bool { return !harmless.MatchString(sign) })
		}) {
			shared = append(shared, i)
		} else {
			alone = append(alone, []int{i})
		}
	}
	return append([][]int{shared}, alone...)
}
