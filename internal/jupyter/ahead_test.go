//go:build unix

package jupyter_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/notebook/ipynb"
)

func TestCellsAreBuiltAheadAndNotRun(t *testing.T) {
	dir, cache := t.TempDir(), t.TempDir()
	path, ran := filepath.Join(dir, "lesson.ipynb"), filepath.Join(dir, "ran")
	writes := fmt.Sprintf("%%%%\nos.WriteFile(%q, nil, 0o644)", ran)
	fakeGo := fmt.Sprintf("#!/bin/sh\n: > %q\n", ran)
	check(t, os.WriteFile(filepath.Join(dir, "go"), []byte(fakeGo), 0o755))
	nb := ipynb.New()
	for _, source := range []string{writes, "%%\nfmt.Print(2)", "%env PATH " + dir, "%%\nfmt.Print(3)"} {
		nb.Cells = append(nb.Cells, ipynb.Cell{Type: ipynb.Code, Source: source})
	}
	check(t, os.WriteFile(path, testenv.Value(nb.Marshal()), 0o644))
	k := start(t, withEnv("JPY_SESSION_NAME="+path, "GRIDBOOK_CACHE="+cache))
	programs := func() int { return len(testenv.Value(filepath.Glob(filepath.Join(cache, "store", "*.sum")))) }
	for programs() < 2 {
		time.Sleep(20 * time.Millisecond)
	}
	k.expect("%%\nfmt.Print(2)", "2")
	if _, err := os.Stat(ran); err == nil || programs() != 2 {
		t.Errorf("something ran: %v; there are %d programs", err == nil, programs())
	}
}
