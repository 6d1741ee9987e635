package paper

import (
	"slices"
	"strings"
	"sync"

	"gridbook/internal/cell"
)

const exercisePackage = "gridbook/kernel_ext/exercise"

// allowed lists the packages that an answer may use, each with those below it.
// The lesson adds those that it imports for students.
var allowed = []string{
	"bufio", "bytes", "cmp", "container", "context", "crypto/md5", "crypto/rand", "crypto/sha1", "crypto/sha256",
	"encoding/base64", "encoding/binary", "encoding/csv", "encoding/hex", "encoding/json", "errors", "fmt", "hash",
	"html", "image", "index", "io", "iter", "log", "maps", "math", "os", "path", "reflect", "regexp", "runtime",
	"slices", "sort", "strconv", "strings", "sync", "text/scanner", "text/tabwriter", "time", "unicode", "unique",
	"gridbook/solvers", "gridbook/charts", "gridbook/kernel_ext/display", "gridbook/kernel_ext/explore",
	"gridbook/kernel_ext/steps", "github.com/go-echarts/go-echarts/v2",
}

// forbidden lists those that no lesson can allow. An answer shares its memory with
// the check, so what can write anywhere, or speak for the check, can forge a verdict.
var forbidden = []string{
	"C", "embed", "flag", "plugin", "syscall", "unsafe", "html/template", "text/template",
	"runtime/cgo", "runtime/debug", exercisePackage, "gridbook/kernel_ext/kept",
}

// limited lists all that an answer may use of some packages.
var limited = map[string][]string{
	"reflect": {"DeepEqual"},
	"runtime": {"GC", "GOMAXPROCS", "Goexit", "Gosched", "KeepAlive", "NumCPU", "NumGoroutine"},
}

// unsafeWords have unsafe.Pointer in their types, from which code that does not import
// unsafe can take it. The errors of encoding/json hold a reflect.Value, which has the first two.
var unsafeWords = []string{
	"UnsafePointer", "SetPointer", "LoadPointer", "StorePointer", "SwapPointer", "CompareAndSwapPointer",
}

// unshared lists the packages through which an answer would meet the others in its
// program: log/slog and the profilers name its functions, and image formats are registered for all.
var unshared = []string{"log/slog", "runtime", "image"}

func under(path string, roots ...string) bool {
	return slices.ContainsFunc(roots, func(root string) bool { return strings.HasPrefix(path+"/", root+"/") })
}

// refusal returns what an answer may not use, of some names of a package, or "".
func (l *Lesson) refusal(path string, selected []string) string {
	isLessonsOwn := l.packages[path] && !under(path, "gridbook")
	isInternal := slices.Contains(strings.Split(path, "/"), "internal") && !isLessonsOwn
	if isInternal || under(path, forbidden...) || !under(path, allowed...) && !l.packages[path] {
		return "package " + path
	}
	for _, name := range selected {
		if only, ok := limited[path]; ok && !slices.Contains(only, name) {
			return path + "." + name
		}
	}
	return ""
}

// A catalog lets many goroutines ask a [cell.Catalog], and remembers its exports.
type catalog struct {
	mu      sync.Mutex
	source  cell.Catalog
	exports map[string][]string
}

func (c *catalog) named(name string) []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.source.Named(name)
}

func (c *catalog) standard(path string) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.source.Standard(path)
}

func (c *catalog) exportsAll(path string, names ...string) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.exports == nil {
		c.exports = map[string][]string{}
	}
	exports, ok := c.exports[path]
	if !ok {
		exports = c.source.Exports(path)
		c.exports[path] = exports
	}
	return !slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(exports, name) })
}

// importFor returns the import that gives a name its meaning in a declaration, as
// the kernel would: the last that is spelt out, or else the likeliest package
// that has what is selected from it. Dot imports that are not usable are passed over.
func (c *catalog) importFor(name string, d *decl, spelt []cell.Import, usable func(string) bool) (cell.Import, bool) {
	selected := d.selected[name]
	for _, imp := range slices.Backward(spelt) {
		if imp.Name == name && selected != nil || imp.Name == "." && usable(imp.Path) && c.exportsAll(imp.Path, name) {
			return imp, true
		}
	}
	if selected == nil {
		return cell.Import{}, false
	}
	paths := c.named(name)
	if len(paths) == 0 {
		return cell.Import{}, false
	}
	fits := func(path string) bool { return len(paths) == 1 || c.exportsAll(path, selected...) }
	best := slices.IndexFunc(paths, fits)
	return cell.Import{Name: name, Path: paths[max(best, 0)]}, true
}
