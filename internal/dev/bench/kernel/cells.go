package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

//go:embed client.py
var client []byte

// A kind of cell is timed many times. In its code and in what it must show, NUMBER
// stands for a number that is new each time, and so in no cache.
type kind struct {
	name, code, shows string
}

var kinds = []kind{
	{"new program, with `fmt`", "%%\nfmt.Println(\"got\", NUMBER)", "got NUMBER"},
	{"new program, with a chart", `%%
table := joc.Solve(joc.MustParse(joc.Sample))
display.Chart(charts.JocHeatmap(table).Titled("board NUMBER", ""))`, "board NUMBER"},
	{"declarations", "func scaled(n int) string { return fmt.Sprint(n * NUMBER) }", ""},
	{"repeated cell", "%%\nfmt.Println(\"again\")", "again"},
	{"empty cell: client and protocol alone", "", ""},
}

const imports = `import (
	"fmt"

	"gridbook/charts"
	"gridbook/kernel_ext/display"
	"gridbook/solvers/joc"
)`

// warmUps is how many cells of each kind go untimed.
const warmUps = 2

// A trial is a cell for client.py to run on each kernel.
type trial struct {
	Code  string `json:"code"`
	Shows string `json:"shows"`
	// Values, in place of Code, moves the controls of the last cell.
	Values string `json:"values,omitempty"`
	// Pause is the seconds that each kernel waits before it.
	Pause float64 `json:"pause,omitempty"`
}

func (b bench) compareCells(ctx context.Context, runs int) error {
	trials := []trial{{Code: imports}}
	for _, k := range kinds {
		for range warmUps + runs {
			number := strconv.Itoa(rand.IntN(1e9))
			numbered := strings.NewReplacer("NUMBER", number)
			trials = append(trials, trial{Code: numbered.Replace(k.code), Shows: numbered.Replace(k.shows)})
		}
	}
	times, err := b.timeCells(ctx, trials, "theirs", "ours")
	if err != nil {
		return err
	}
	fmt.Printf("| cell, median of %d | %s | gridbook | times faster |\n", runs, b.peerName())
	fmt.Println("| --- | ---: | ---: | ---: |")
	for i, k := range kinds {
		timed := times[1+i*(warmUps+runs)+warmUps:][:runs]
		theirs, ours := median(timed, 0), median(timed, 1)
		fmt.Printf("| %s | %.1f ms | %.1f ms | %.2f |\n", k.name, theirs*1000, ours*1000, theirs/ours)
	}
	fmt.Println()
	return nil
}

// timeCells returns the seconds that each trial took on the kernel of each prefix.
func (b bench) timeCells(ctx context.Context, trials []trial, prefixes ...string) (times [][]float64, err error) {
	jupyter, err := exec.LookPath("jupyter")
	if err != nil {
		return nil, err
	}
	python, err := exec.LookPath(filepath.Join(filepath.Dir(jupyter), "python3"))
	if err != nil {
		python = "python3"
	}
	plan, err := json.Marshal(trials)
	if err != nil {
		return nil, err
	}
	for name, data := range map[string][]byte{"client.py": client, "trials.json": plan} {
		if err := os.WriteFile(filepath.Join(b.Dir, name), data, 0o644); err != nil {
			return nil, err
		}
	}
	args := []string{python, "client.py", "trials.json"}
	for _, prefix := range prefixes {
		args = append(args, b.data(prefix))
	}
	out, err := b.Output(ctx, args...)
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal([]byte(out), &times)
	return times, err
}

func median(times [][]float64, kernel int) float64 {
	var column []float64
	for _, t := range times {
		column = append(column, t[kernel])
	}
	slices.Sort(column)
	return (column[(len(column)-1)/2] + column[len(column)/2]) / 2
}
