package engine_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/engine"
	"gridbook/internal/engine/native"
)

// BenchmarkCell times the engine alone, with no Jupyter around it.
func BenchmarkCell(b *testing.B) {
	for _, kind := range []struct{ name, source string }{
		{"declaration", "func f() int { return NEW }"},
		{"new", "%%\nfmt.Println(NEW)"},
		{"newChart", "%%\ndisplay.Chart(charts.JocBoard(joc.Random(NEW, 5, 5)))"},
		{"repeated", "%%\nfmt.Println(1)"},
		{"repeatedChart", "%%\ndisplay.Chart(charts.JocBoard(joc.Random(1, 5, 5)))"},
	} {
		b.Run(kind.name, func(b *testing.B) {
			s, err := native.New(native.Config{Library: testenv.Root(), Dir: b.TempDir()})
			if err != nil {
				b.Fatal(err)
			}
			defer s.Close()
			run := func() {
				source := strings.ReplaceAll(kind.source, "NEW", fmt.Sprint(time.Now().UnixNano()))
				if err := s.Execute(b.Context(), engine.Request{Source: source}); err != nil {
					b.Fatal(err)
				}
			}
			run()
			for b.Loop() {
				run()
			}
		})
	}
}
