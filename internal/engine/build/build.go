// Package build turns a cell's program into an executable, as fast as the
// toolchain allows.
//
// It runs the compiler and the linker itself, on the export data that
// "go list -export" names. That listing, each compiler verdict and each
// executable is kept in the cache under a hash of all that it depends on. The go
// command builds only what is unusual: tests, cgo, embedded files and build flags.
package build

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"gridbook/internal/engine/proc"
	"gridbook/internal/host/toolchain"
)

// A Builder builds the programs of one session. It is safe for concurrent use.
type Builder struct {
	guard   *proc.Guard
	library string
	restore func() error
	scratch scratch

	libraryTable atomic.Pointer[table] // as a catalog last read it

	mu       sync.Mutex
	listings map[string]listing // by workspace key
}

// New returns a Builder for the gridbook module in the folder library. It calls
// restore whenever that folder may have been damaged.
func New(guard *proc.Guard, library string, restore func() error) *Builder {
	return &Builder{guard: guard, library: library, restore: restore, listings: map[string]listing{}}
}

// Settings are what a notebook's commands can change about a build.
type Settings struct {
	Dir     string // the notebook's folder, whose module cells can import
	Env     []string
	Flags   []string // for "go build"
	AutoGet bool     // fetch the modules of unknown imports
	Wasm    string   // "wasip1" or "js" builds WebAssembly, and "" builds for this machine
}

// A Context is a Builder with the settings and the toolchain for one cell.
type Context struct {
	*Builder
	settings Settings
	Go       *toolchain.Toolchain

	// Ahead marks builds whose executables are not run yet, and so are not checked for damage.
	Ahead bool
	// LowPriority has the compiler and the linker give way to all else on the machine.
	LowPriority bool

	current sync.Map // the *pkg that have been found up to date
}

// For returns the Context for some settings. It fails if there is no usable Go.
func (b *Builder) For(ctx context.Context, settings Settings) (*Context, error) {
	if _, err := os.Stat(filepath.Join(b.library, "go.mod")); err != nil {
		if err := b.restore(); err != nil {
			return nil, err
		}
	}
	tc, err := toolchain.Find(ctx, b.library, settings.Env)
	if err != nil {
		return nil, err
	}
	if settings.Wasm != "" {
		tc = tc.For(settings.Wasm, "wasm")
	}
	return &Context{Builder: b, settings: settings, Go: tc}, nil
}

// BuildsLike reports whether both would build the library and a program in the same way.
func (c *Context) BuildsLike(other *Context) bool {
	return c.Go.ID == other.Go.ID && slices.Equal(c.settings.Flags, other.settings.Flags)
}

// NewerGo returns what [toolchain.Toolchain.Newer] does.
func (c *Context) NewerGo() string { return c.Go.Newer() }

// busy holds the keys that goroutines are working on, each with a channel that
// is closed when the work ends.
var busy sync.Map

// claim waits until no other goroutine works on key, so that what one builds the
// others find in the cache.
func claim(ctx context.Context, key string) (release func(), err error) {
	done := make(chan struct{})
	for {
		other, taken := busy.LoadOrStore(key, done)
		if !taken {
			return func() { busy.Delete(key); close(done) }, nil
		}
		select {
		case <-other.(chan struct{}):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}
