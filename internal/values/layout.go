package values

import (
	"reflect"
	"strings"
	"sync"
	"time"
	"unsafe"
)

// A layout lists the parts of a type's memory, in order.
type layout []slot

// A slot is a part of a value that is copied in one way.
type slot struct {
	kind   slotKind
	offset uintptr
	size   uintptr
	typ    reflect.Type
	why    unkeepable // for a foreignSlot or a lockSlot
}

type slotKind int

const (
	bytesSlot slotKind = iota // numbers, which mean the same in any process
	stringSlot
	pointerSlot
	sliceSlot
	tableSlot // a map or a channel
	interfaceSlot
	funcSlot
	arraySlot   // of elements that are more than bytes; each goes through them
	foreignSlot // means something in one process only, unless it is zero
	lockSlot    // likewise if other goroutines are left; further slots cover its memory
	clockSlot   // a time.Time, after the slots that cover its memory
)

// foreign says what the types are that belong to one process, though their fields may not show it.
var foreign = map[string]unkeepable{
	"os.File":           "it holds an open file",
	"os.Process":        "it holds a process",
	"internal/poll.FD":  "it holds an open file or connection",
	"time.Timer":        "it holds a timer",
	"time.Ticker":       "it holds a ticker",
	"sync.Cond":         "it holds a sync.Cond",
	"sync.Map":          "it holds a sync.Map",
	"reflect.rtype":     "it holds a reflect.Type",
	"reflect.Value":     "it holds a reflect.Value",
	"runtime.Func":      "it holds a runtime.Func",
	"hash/maphash.Seed": "it holds a maphash.Seed",
	"unique.Handle":     "it holds a unique.Handle",
	"weak.Pointer":      "it holds a weak pointer",
}

const errGoroutine = unkeepable("it belongs to a goroutine that was still running, and goroutines end with their cell")

var layouts sync.Map

func layoutOf(t reflect.Type) layout {
	if l, ok := layouts.Load(t); ok {
		return l.(layout)
	}
	l := layout{}.with(t, 0)
	layouts.Store(t, l)
	return l
}

// isPlain reports whether the type is nothing but bytes.
func (l layout) isPlain() bool { return len(l) == 0 || len(l) == 1 && l[0].kind == bytesSlot }

// with returns the layout with the slots of a t at an offset.
func (l layout) with(t reflect.Type, offset uintptr) layout {
	s := slot{offset: offset, size: t.Size(), typ: t}
	switch t.Kind() {
	case reflect.Struct:
		return l.withStruct(s)
	case reflect.Array:
		if !layoutOf(t.Elem()).isPlain() {
			s.kind = arraySlot
		}
	case reflect.String:
		s.kind = stringSlot
	case reflect.Pointer:
		s.kind = pointerSlot
	case reflect.Slice:
		s.kind = sliceSlot
	case reflect.Map, reflect.Chan:
		s.kind = tableSlot
	case reflect.Interface:
		s.kind = interfaceSlot
	case reflect.Func:
		s.kind = funcSlot
	case reflect.UnsafePointer:
		s.kind, s.why = foreignSlot, "it holds an unsafe.Pointer"
	}
	if s.size == 0 {
		return l
	}
	if n := len(l); s.kind == bytesSlot && n > 0 && l[n-1].kind == bytesSlot {
		l[n-1].size = offset + s.size - l[n-1].offset // with any padding between them
		return l
	}
	return append(l, s)
}

func (l layout) withStruct(s slot) layout {
	t := s.typ
	generic, _, _ := strings.Cut(t.Name(), "[")
	switch name := t.PkgPath() + "." + generic; {
	case foreign[name] != "":
		s.kind, s.why = foreignSlot, foreign[name]
		return append(l, s)
	case name == "sync/atomic.Pointer":
		// It is one unsafe.Pointer, after an empty array that tells what it points to.
		return l.with(t.Field(0).Type.Elem(), s.offset)
	case name == "sync.Mutex", name == "sync.RWMutex", name == "sync.WaitGroup":
		s.kind, s.why = lockSlot, errGoroutine
		l = append(l, s)
	}
	for i := range t.NumField() {
		l = l.with(t.Field(i).Type, s.offset+t.Field(i).Offset)
	}
	if t.ConvertibleTo(reflect.TypeFor[time.Time]()) {
		s.kind = clockSlot
		l = append(l, s)
	}
	return l
}

// each visits the slots of count values of type t that lie side by side.
func each(t reflect.Type, at unsafe.Pointer, count int, visit func(s *slot, at unsafe.Pointer)) {
	l, size := layoutOf(t), t.Size()
	if l.isPlain() {
		visit(&slot{size: size * uintptr(count)}, at)
		return
	}
	for i := range uintptr(count) {
		for j := range l {
			s := &l[j]
			if field := unsafe.Add(at, i*size+s.offset); s.kind == arraySlot {
				each(s.typ.Elem(), field, s.typ.Len(), visit)
			} else {
				visit(s, field)
			}
		}
	}
}
