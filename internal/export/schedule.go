package export

import (
	"context"
	"path"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"gridbook/internal/cell"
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
	for _, queue := range queues(sources, options.Jobs) {
		group.Go(func() error {
			for _, i := range queue {
				if err := do(ctx, i, step); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}

// queues groups the sources, by index, into lists that may run at the same time.
// One notebook may write a file that a later one reads, so all those that show a
// sign of reaching outside their own process share a queue, in order. With one job,
// all do. The longest queue comes first, so that it is not left to run alone at the end.
func queues(sources []Source, jobs int) [][]int {
	all := [][]int{nil} // the shared one, and the others
	for i, s := range sources {
		isGoMod := func(f handout.File) bool { return path.Base(f.Name) == "go.mod" }
		ownPackage := slices.ContainsFunc(s.Handout.Files, isGoMod)
		if jobs == 1 || ownPackage || slices.ContainsFunc(s.Notebook.Cells, reachesOut) {
			all[0] = append(all[0], i)
		} else {
			all = append(all, []int{i})
		}
	}
	cells := func(queue []int) (n int) {
		for _, i := range queue {
			n += len(sources[i].Notebook.Cells)
		}
		return n
	}
	slices.SortStableFunc(all, func(a, b []int) int { return cells(b) - cells(a) })
	return all
}

var (
	// outward names the packages that reach outside, and that a cell may use with no import.
	outward = []string{
		"os", "ioutil", "exec", "filepath", "syscall", "net", "http", "sql", "zip", "template", "parser", "build", "cache",
	}
	// ownProcess lists what package os has that stays inside.
	ownProcess = []string{"Stdin", "Stdout", "Stderr", "Args", "Exit"}
	// inward lists the packages that are known to stay inside, each with those below it.
	inward = []string{
		"bufio", "bytes", "cmp", "container", "errors", "fmt", "iter", "maps", "math", "regexp", "slices", "sort",
		"strconv", "strings", "sync", "time", "unicode", "gridbook", "github.com/go-echarts",
	}
)

// reachesOut reports whether a cell may touch what another notebook can see.
func reachesOut(c ipynb.Cell) bool {
	if c.Type != ipynb.Code {
		return false
	}
	code, err := cell.Parse("", c.Source)
	if err != nil {
		return true
	}
	byCommand := func(command cell.Command) bool {
		return command.Text != "" || command.Name == "%%writefile" || command.Name == "%capture"
	}
	byImport := func(imp cell.Import) bool {
		holds := func(root string) bool { return strings.HasPrefix(imp.Path+"/", root+"/") }
		isPlainOS := imp.Path == "os" && imp.Name == "os" // whose calls tell
		return !isPlainOS && imp.Path != "io" && !slices.ContainsFunc(inward, holds)
	}
	byCall := func(pkg string) bool {
		leaves := func(name string) bool { return pkg != "os" || !slices.Contains(ownProcess, name) }
		return slices.ContainsFunc(code.Selected(pkg), leaves)
	}
	return slices.ContainsFunc(code.Commands, byCommand) || slices.ContainsFunc(code.Imports, byImport) ||
		slices.ContainsFunc(outward, byCall)
}
