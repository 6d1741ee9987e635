// Grade measures "gridbook grade" beside "nbgrader autograde" on one class, in one
// run, and prints a Markdown table.
//
// Run it in the checkout, with nbgrader on PATH:
//
//	go run ./internal/dev/bench/grade [-students N] [-large N]
//
// The lesson is joc. No two hand-ins share an answer, so neither marker can reuse
// another's program, and about a quarter of the answers are wrong. nbgrader runs
// gridbook's kernel. Each marker first marks one other hand-in, untimed, to fill
// the caches. It fails if the two give any student different totals.
package main

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"time"

	"gridbook/internal/dev/bench/scratch"
)

func main() {
	students := flag.Int("students", 30, "the size of the class that both mark")
	large := flag.Int("large", 0, "the size of a second class, which only gridbook marks")
	flag.Parse()
	scratch.Main(func(ctx context.Context, f scratch.Folder) error {
		f.Env = append(f.Env, "JUPYTER_PATH="+filepath.Join(f.Dir, "share", "jupyter"))
		return bench{f}.run(ctx, *students, *large)
	})
}

// A bench is a scratch folder in nbgrader's layout.
type bench struct{ scratch.Folder }

func (b bench) run(ctx context.Context, students, large int) error {
	course, err := b.setUp(ctx)
	if err != nil {
		return err
	}
	if err := course.writeClass(filepath.Join(b.Dir, "submitted"), 1, students); err != nil {
		return err
	}

	fmt.Println("| marker | hand-ins | time | for each | CPU time for each | memory of the main process |")
	fmt.Println("| --- | ---: | ---: | ---: | ---: | ---: |")
	grade := []string{b.Gridbook, "grade", lessonPath, "submitted"}
	theirs, err := b.measure(ctx, "nbgrader autograde", students, "nbgrader", "autograde", assignment)
	if err != nil {
		return err
	}
	ours, err := b.measure(ctx, "gridbook grade", students, grade...)
	if err != nil {
		return err
	}
	if _, err := b.measure(ctx, "gridbook grade, again", students, grade...); err != nil {
		return err
	}
	if large > 0 {
		if err := course.writeClass(filepath.Join(b.Dir, "large"), 1+students, large); err != nil {
			return err
		}
		args := []string{b.Gridbook, "grade", lessonPath, "large", "-o", "more"}
		if _, err := b.measure(ctx, "gridbook grade", large, args...); err != nil {
			return err
		}
	}
	if err := b.compareTotals(ctx); err != nil {
		return err
	}
	ratio := theirs.Seconds() / ours.Seconds()
	fmt.Printf("\ngridbook is %.1f times as fast, and gives every student the same total.\n", ratio)
	return nil
}

func (b bench) setUp(ctx context.Context) (*course, error) {
	course, err := writeCourse(b.Dir)
	if err != nil {
		return nil, err
	}
	submitted := filepath.Join(b.Dir, "submitted")
	if err := course.writeClass(submitted, 0, 1); err != nil {
		return nil, err
	}
	err = b.Run(ctx,
		[]string{b.Gridbook, "kernel", "install", "--prefix", "."},
		[]string{"nbgrader", "generate_assignment", assignment},
		[]string{"nbgrader", "autograde", assignment},
		[]string{b.Gridbook, "grade", lessonPath, "submitted", "-o", "first"})
	return course, errors.Join(err, os.RemoveAll(submitted))
}

// highWater is the line in which Linux gives a process's peak memory.
var highWater = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

// measure runs a command, prints its row, and returns its time.
func (b bench) measure(ctx context.Context, label string, handIns int, args ...string) (time.Duration, error) {
	var out bytes.Buffer
	cmd := b.Command(ctx, args...)
	cmd.Stdout, cmd.Stderr = &out, &out
	start := time.Now()
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	ended := make(chan error)
	go func() { ended <- cmd.Wait() }()
	for memory := "–"; ; {
		select {
		case <-time.After(50 * time.Millisecond):
			status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid))
			if m := highWater.FindSubmatch(status); m != nil {
				kB, _ := strconv.Atoi(string(m[1]))
				memory = fmt.Sprint(kB>>10, " MB")
			}
		case err := <-ended:
			if err != nil {
				return 0, fmt.Errorf("%s: %w\n%s", label, err, &out)
			}
			took, cpu := time.Since(start), cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime()
			fmt.Printf("| %s | %d | %.1f s | %.2f s | %.2f s | %s |\n",
				label, handIns, took.Seconds(), took.Seconds()/float64(handIns), cpu.Seconds()/float64(handIns), memory)
			return took, nil
		}
	}
}

func (b bench) compareTotals(ctx context.Context) error {
	if _, err := b.Output(ctx, "nbgrader", "export"); err != nil {
		return err
	}
	theirs, err := readTotals(filepath.Join(b.Dir, "grades.csv"), "student_id", "score")
	if err != nil {
		return err
	}
	delete(theirs, studentName(0))
	ours, err := readTotals(filepath.Join(b.Dir, "marks", "marks.csv"), "student", "total")
	if err == nil && !maps.Equal(ours, theirs) {
		err = fmt.Errorf("the totals differ:\ngridbook %v\nnbgrader %v", ours, theirs)
	}
	return err
}

func readTotals(path, studentColumn, totalColumn string) (map[string]float64, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	rows, err := csv.NewReader(bytes.NewReader(bytes.TrimPrefix(data, []byte("\ufeff")))).ReadAll()
	if err != nil {
		return nil, err
	}
	student, total := slices.Index(rows[0], studentColumn), slices.Index(rows[0], totalColumn)
	totals := map[string]float64{}
	for _, row := range rows[1:] {
		if totals[row[student]], err = strconv.ParseFloat(row[total], 64); err != nil {
			return nil, fmt.Errorf("%s: %s has no total: %w", path, row[student], err)
		}
	}
	return totals, nil
}
