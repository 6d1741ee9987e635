// Package values carries variables from one cell's program to the next.
//
// A program that ends writes all the memory that its variables reach, and the next
// one reads it back. Memory is copied by its layout, not through any method, so
// unexported fields, cycles and pointers into the middle of things come back as they
// were. Variables that share memory go in one file, and a program reads only the
// files of the variables that it uses.
//
// What belongs to one process, such as an open file, cannot be copied. Nor can code:
// a function is written by name, and the next program must have it under that name.
// A [Report] tells the session what was kept, what that needs, and what was lost.
//
// The files last as long as the session and are read on the machine that wrote
// them, so their format may change freely.
package values

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unsafe"
)

// The session tells a program about its files in these environment variables.
const (
	// LoadVariable has a line for each file to read: its path, then a tab before each
	// of the variables to take from it.
	LoadVariable = "GRIDBOOK_LOAD"
	// SaveVariable holds the path of the report. The files of values add a suffix to it.
	SaveVariable = "GRIDBOOK_SAVE"
)

// ExitCannotWrite is the status of a program that could not write its values.
const ExitCannotWrite = 74

// A Program is the variables of one running program, and what they may refer to.
// It is safe for concurrent use.
type Program struct {
	mu       sync.Mutex
	types    typeSet
	vars     map[string]reflect.Value // pointers to them
	optional map[string]bool          // those that are saved only along with another
	process  *process                 // nil unless it is watched
	timers   []*time.Timer

	// What is shared is the same thing in every program, so it is named and not copied.
	shared   map[string]reflect.Value
	keys     map[unsafe.Pointer]string // of what is shared, by address
	literals map[uintptr]string        // of function literals, by their code
	methods  map[uintptr]*method       // likewise; nil for other code
}

// NewProgram returns a Program with no variables.
func NewProgram() *Program {
	p := &Program{
		vars: map[string]reflect.Value{}, optional: map[string]bool{},
		shared: map[string]reflect.Value{}, keys: map[unsafe.Pointer]string{}, literals: map[uintptr]string{},
		methods: map[uintptr]*method{},
		types:   typeSet{byText: map[string][]reflect.Type{}, shapes: map[reflect.Type]uint64{}},
	}
	// These are told apart by their addresses, even by code that no cell has named.
	for i, value := range []any{
		os.Stdin, os.Stdout, os.Stderr, time.Local, time.UTC, io.EOF, io.ErrUnexpectedEOF,
		strconv.ErrSyntax, strconv.ErrRange, errors.ErrUnsupported,
		fs.ErrInvalid, fs.ErrPermission, fs.ErrExist, fs.ErrNotExist, fs.ErrClosed,
	} {
		p.share(builtIn+strconv.Itoa(i), reflect.ValueOf(value))
	}
	return p
}

// builtIn begins the keys of what every program shares.
const builtIn = "#"

// Var makes a variable one that is loaded and saved, in place of any other of that name.
func (p *Program) Var(name string, pointer any) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.vars[name] = reflect.ValueOf(pointer)
	delete(p.optional, name)
}

// Optional makes a variable one that is saved if it shares memory with one that is.
func (p *Program) Optional(name string, pointer any) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.vars[name], p.optional[name] = reflect.ValueOf(pointer), true
}

// Type makes a type known, with those that it is made of, for values that are loaded.
func (p *Program) Type(t reflect.Type) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.types.add(t)
}

// Share names a function, or the error in a package's variable, given a pointer to that.
func (p *Program) Share(key string, value any) {
	p.mu.Lock()
	defer p.mu.Unlock()
	v := reflect.ValueOf(value)
	if v.Kind() == reflect.Pointer {
		v = v.Elem()
	}
	switch {
	case v.Kind() == reflect.Func:
		p.share(key, v)
	case v.Type() == reflect.TypeFor[error]() && v.Elem().Kind() == reflect.Pointer:
		p.share(key, v.Elem())
	}
}

func (p *Program) share(key string, v reflect.Value) {
	if v.IsNil() {
		return
	}
	p.shared[key] = v
	if at := wordOf(v.Interface()); p.keys[at] == "" {
		p.keys[at] = key
	}
}

// Literal names a function literal, whatever variables it has captured: in the next
// program those are kept ones.
func (p *Program) Literal(key string, function any) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if v := reflect.ValueOf(function); p.literals[v.Pointer()] == "" {
		p.shared[key], p.literals[v.Pointer()] = v, key
	}
}

// funcKey returns the name of a function value, or "".
func (p *Program) funcKey(closure unsafe.Pointer) string {
	code := *(*uintptr)(closure)
	return cmp.Or(p.keys[closure], p.literals[code])
}

// waitFor reports whether something is so, or comes to be in the moment that a goroutine needs
// to end once it has delivered its result.
func waitFor(done func() bool) bool {
	for start := time.Now(); !done(); time.Sleep(time.Millisecond) {
		if time.Since(start) >= 100*time.Millisecond {
			return false
		}
	}
	return true
}

// Load reads variables from the files in a list, which is as [LoadVariable] describes.
// home is the path by which this program knows package main. If a file does not fit
// the program, the report says why.
func (p *Program) Load(list, home string) (failure *Report) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.types.home = home
	for line := range strings.Lines(list) {
		fields := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		path, names := fields[0], fields[1:]
		if err := p.load(path, names); err != nil {
			failure = &Report{Unreadable: map[string]string{}}
			for _, name := range names {
				failure.Unreadable[name] = err.Error()
			}
			return failure
		}
	}
	return nil
}

// Save writes the variables to files whose paths begin with prefix.
func (p *Program) Save(prefix string) (*Report, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	report := &Report{Lost: map[string]string{}}
	if p.process != nil {
		report.Ended = p.process.leftovers(p.timers)
	}
	g := newGraph(p)
	for _, name := range slices.Sorted(maps.Keys(p.vars)) {
		if err := g.addVariable(name, p.vars[name]); err != nil && !p.optional[name] {
			report.Lost[name] = err.Error()
		}
	}
	for i, part := range g.parts() {
		if !slices.ContainsFunc(part.variables, func(v variable) bool { return !p.optional[v.name] }) {
			continue
		}
		suffix := fmt.Sprintf(".%d", i)
		group, err := part.write(prefix + suffix)
		if why, ok := errors.AsType[unkeepable](err); ok {
			for _, v := range part.variables {
				report.Lost[v.name] = why.Error()
			}
			continue
		} else if err != nil {
			return nil, err
		}
		group.Suffix = suffix
		report.Groups = append(report.Groups, group)
	}
	return report, nil
}

// An unkeepable says why a value cannot be kept.
type unkeepable string

func (u unkeepable) Error() string { return string(u) }

// words is how Go lays out a value of an interface type.
type words struct{ kind, data unsafe.Pointer }

// wordOf returns the pointer that a value is or, if it is anything more, a pointer to it.
func wordOf(value any) unsafe.Pointer { return (*words)(unsafe.Pointer(&value)).data }

// isWord reports whether an interface holds a value of this type itself, and not a pointer to a copy.
func isWord(t reflect.Type) bool {
	return t.Size() == unsafe.Sizeof(uintptr(0)) && wordOf(reflect.Zero(t).Interface()) == nil
}

// sliceHeader is how Go lays out a slice.
type sliceHeader struct {
	data     unsafe.Pointer
	len, cap int
}

func bytesAt(at unsafe.Pointer, size uintptr) []byte { return unsafe.Slice((*byte)(at), size) }
