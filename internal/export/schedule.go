package export

import (
	"context"
	"path"
	"regexp"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"gridbook/internal/notebook/handout"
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

// eachLesson calls do with the index of each source, and a function that counts a step of progress.
// The calls are side by side where that is safe.
func eachLesson(ctx context.Context, sources []Source, options Options,
	do func(ctx context.Context, i int, step func(what string)) error,
) error {
	var steps atomic.Int64
	step := func(what string) {
		if done := steps.Add(1) - 1; options.Progress != nil {
			options.Progress(what, int(done))
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(options.Jobs)
	for _, lane := range lanes(sources, options.Jobs) {
		group.Go(func() error {
			for _, i := range lane {
				if err := do(ctx, i, step); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}

// lanes groups the sources, by index, into lists that may run at the same time.
// One notebook may write a file that a later one reads, so all those that show a
// sign of reaching outside their own process share a lane, in order. With one job,
// all do.
func lanes(sources []Source, jobs int) [][]int {
	reachesOut := regexp.MustCompile(`(?m)\b(os|ioutil|exec|filepath|syscall|net|http|sql)\.[A-Z]` + // by a call,
		`|^\s*(//gonb:)?(!|%%\w|%capture)` + // by a command,
		`|^\s*(import[\s(]+)?([\w.]+\s+)?"[\w./-]+"\)?\s*$`) // or by a package that is imported by name
	harmless := regexp.MustCompile(
		`"(gridbook/.*|github.com/go-echarts/.*|fmt|strings|slices|maps|sort|strconv|time|cmp|math.*)"`)
	matters := func(sign string) bool { return !harmless.MatchString(sign) }

	var shared []int
	var alone [][]int
	for i, s := range sources {
		isGoMod := func(f handout.File) bool { return path.Base(f.Name) == "go.mod" }
		ownPackage := slices.ContainsFunc(s.Handout.Files, isGoMod)
		if jobs == 1 || ownPackage || slices.ContainsFunc(s.Notebook.Cells, func(c ipynb.Cell) bool {
			return c.Type == ipynb.Code && slices.ContainsFunc(reachesOut.FindAllString(c.Source, -1), matters)
		}) {
			shared = append(shared, i)
		} else {
			alone = append(alone, []int{i})
		}
	}
	return append([][]int{shared}, alone...)
}
