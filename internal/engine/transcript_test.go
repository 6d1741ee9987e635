package engine_test

import (
	"flag"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"gridbook/internal/engine"
	"gridbook/internal/engine/native"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"
)

var update = flag.Bool("update", false, "rewrite the output in testdata/*.txtar")

// TestTranscripts runs each archive in testdata as a notebook. A file named
// "cell" is a cell, and the "out" after it is all that the cell must give.
func TestTranscripts(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	if len(paths) == 0 {
		t.Fatal("no transcripts")
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			t.Parallel()
			want, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			if strings.Contains(string(want.Comment), "Unix") && runtime.GOOS == "windows" {
				t.Skip("needs a Unix shell")
			}
			n := open(t, native.Config{Batch: true})
			got := &txtar.Archive{Comment: want.Comment}
			for _, f := range want.Files {
				if f.Name != "cell" {
					continue
				}
				got.Files = append(got.Files, f)
				if out := n.run(strings.TrimSuffix(string(f.Data), "\n")).String(); out != "" {
					got.Files = append(got.Files, txtar.File{Name: "out", Data: []byte(out)})
				}
			}
			if *update {
				if err := os.WriteFile(path, txtar.Format(got), 0o644); err != nil {
					t.Fatal(err)
				}
			} else if diff := cmp.Diff(string(txtar.Format(want)), string(txtar.Format(got))); diff != "" {
				t.Errorf("-want +got:\n%s", diff)
			}
		})
	}
}

func TestHelpIsTheManualsTable(t *testing.T) {
	manual, err := os.ReadFile("../../docs/dialect.md")
	if err != nil {
		t.Fatal(err)
	}
	help := open(t, native.Config{}).run("%help").events[0].(engine.Display).Data["text/markdown"].(string)
	if _, table, ok := strings.Cut(help, "\n\n"); !ok || !strings.Contains(string(manual), table+"\n") {
		t.Errorf("docs/dialect.md should have this table:\n%s", table)
	}
}
