package native

import (
	"context"
	"slices"
	"strings"

	"gridbook/internal/engine"
)

// common lists the packages of the standard library that cells most often import.
var common = strings.Fields(`bufio bytes cmp container/heap container/list context errors flag fmt io iter log maps math
	math/big math/bits math/rand math/rand/v2 os regexp slices sort strconv strings sync text/tabwriter time unicode`)

// Warm compiles the library and the most used packages, so that no cell has to
// wait for that. Cells may run meanwhile.
func (s *Session) Warm(ctx context.Context) error {
	ctx, end := s.Begin(ctx)
	defer end()
	b, err := s.nextBuild(ctx)
	if err != nil {
		return err
	}
	// The quick part first: a cell that needs a listing waits for the one under way.
	if err := b.Load(ctx, common...); err != nil {
		return err
	}
	var library []string
	for _, paths := range b.Packages(ctx) {
		library = append(library, paths...)
	}
	library = slices.DeleteFunc(library, func(path string) bool { return !strings.HasPrefix(path, "gridbook/") })
	return b.Load(ctx, library...)
}

// Prepare gets all that cells need from the network, and checks that they build.
// After it the cache folder alone, copied to any machine that has Go, is enough
// to run notebooks and to build the explorers there.
func Prepare(ctx context.Context, config Config) error {
	s, err := New(config)
	if err != nil {
		return err
	}
	defer s.Close()
	b, err := s.nextBuild(ctx)
	if err != nil {
		return err
	}
	if err := b.SaveModules(ctx); err != nil {
		return err
	}
	if err := s.Warm(ctx); err != nil {
		return err
	}
	return s.Execute(ctx, engine.Request{Name: "a trial cell", Source: "%%\nfmt.Println()"})
}
