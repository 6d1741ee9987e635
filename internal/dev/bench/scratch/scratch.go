// Package scratch gives a benchmark a temporary folder, with gridbook built in it.
package scratch

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"strings"
)

// A Folder lasts as long as the benchmark.
type Folder struct {
	Dir      string
	Gridbook string   // the binary under test
	Env      []string // is added to the environment of commands
}

// Main builds gridbook from the checkout, names the machine, and runs a benchmark
// until it ends or Ctrl-C is pressed. It exits if that fails.
func Main(benchmark func(context.Context, Folder) error) {
	log.SetFlags(0)
	if err := run(benchmark); err != nil {
		log.Fatal("bench: ", err)
	}
}

func run(benchmark func(context.Context, Folder) error) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	dir, err := os.MkdirTemp("", "gridbook-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	f := Folder{dir, filepath.Join(dir, "gridbook.exe"), []string{"GRIDBOOK_CACHE=" + filepath.Join(dir, "cache")}}
	if out, err := exec.CommandContext(ctx, "go", "build", "-o", f.Gridbook, "gridbook").CombinedOutput(); err != nil {
		return fmt.Errorf("building gridbook: %w\n%s", err, out)
	}
	fmt.Printf("%s, %s/%s, %d cores\n\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	return benchmark(ctx, f)
}

// Command returns a command that runs in the folder.
func (f Folder) Command(ctx context.Context, argv ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Dir, cmd.Env = f.Dir, append(os.Environ(), f.Env...)
	return cmd
}

// Output runs a command in the folder, and returns what it printed.
func (f Folder) Output(ctx context.Context, argv ...string) (string, error) {
	var stderr strings.Builder
	cmd := f.Command(ctx, argv...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s%s", strings.Join(argv, " "), err, out, &stderr)
	}
	return strings.TrimSpace(string(out)), nil
}

// Run runs commands in the folder, up to the first that fails.
func (f Folder) Run(ctx context.Context, commands ...[]string) error {
	for _, argv := range commands {
		if _, err := f.Output(ctx, argv...); err != nil {
			return err
		}
	}
	return nil
}
