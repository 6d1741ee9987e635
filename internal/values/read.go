package values

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"slices"
	"time"
	"unsafe"
)

// A reader reads one file. Like encoding/gob, it leaves by a panic when it cannot go on.
type reader struct {
	program *Program
	in      *bufio.Reader
	types   []reflect.Type
	blocks  []region
	tables  []reflect.Value
}

type readError struct{ error }

func check(err error) {
	if err != nil {
		panic(readError{err})
	}
}

// load reads a file into the named variables. What it has of others only lives on in their pointers.
func (p *Program) load(path string, names []string) (err error) {
	f, err := os.Open(path)
	if err != nil {
		return errors.New("its file is gone")
	}
	defer f.Close()
	defer func() {
		switch failure := recover().(type) {
		case nil:
		case readError:
			err = failure.error
		default:
			panic(failure)
		}
	}()
	for _, name := range names {
		p.types.add(p.vars[name].Type())
	}
	r := &reader{program: p, in: bufio.NewReaderSize(f, bufferSize)}
	r.allocateBlocks(r.variables(names))
	tables := r.makeTables()
	for _, b := range r.blocks {
		each(b.elem, b.at, b.count, r.slot)
	}
	// Only now are keys whole enough to be hashed.
	for i, t := range tables {
		t.fill(r.tables[i])
	}
	return nil
}

// variables returns where the blocks must go that are variables, by number.
func (r *reader) variables(names []string) map[int]unsafe.Pointer {
	places := map[int]unsafe.Pointer{}
	for range r.number() {
		name, t, ref := r.text(), r.typ(), r.number()
		if ref >= firstBlock {
			r.number() // the offset: a variable is all of its block
		}
		if !slices.Contains(names, name) {
			continue
		}
		pointer, types := r.program.vars[name], &r.program.types
		if types.shape(pointer.Type().Elem()) != types.shape(t) {
			check(fmt.Errorf("the type %s has changed", plainName(t.String())))
		}
		places[ref-firstBlock] = pointer.UnsafePointer()
	}
	return places
}

func (r *reader) allocateBlocks(places map[int]unsafe.Pointer) {
	r.blocks = make([]region, r.number())
	for i := range r.blocks {
		size, elem := r.number(), r.typ()
		b := region{places[i], reflect.TypeFor[byte](), size}
		if elem != nil {
			b.elem, b.count = elem, size/int(elem.Size())
		}
		switch {
		case b.at != nil:
		case elem == nil:
			b.at = unsafe.Pointer(&make([]uint64, (size+7)/8)[0]) // aligned for any number
		case b.count == 1:
			b.at = reflect.New(elem).UnsafePointer()
		default:
			b.at = reflect.MakeSlice(reflect.SliceOf(elem), b.count, b.count).UnsafePointer()
		}
		r.blocks[i] = b
	}
}

// makeTables makes the maps and channels, empty, and returns what belongs in each.
func (r *reader) makeTables() []*table {
	tables := make([]*table, r.number())
	for i := range tables {
		t := &table{typ: r.typ()}
		length := r.number()
		t.capacity, t.closed = r.number(), r.number() == 1
		keys, elems := r.ref(), r.ref()
		t.elems = reflect.SliceAt(t.typ.Elem(), elems, length)
		if t.typ.Kind() == reflect.Map {
			t.keys = reflect.SliceAt(t.typ.Key(), keys, length)
			r.tables = append(r.tables, reflect.MakeMapWithSize(t.typ, length))
		} else {
			r.tables = append(r.tables, reflect.MakeChan(reflect.ChanOf(reflect.BothDir, t.typ.Elem()), t.capacity))
		}
		tables[i] = t
	}
	return tables
}

func (t *table) fill(v reflect.Value) {
	for i := range t.elems.Len() {
		if v.Kind() == reflect.Map {
			v.SetMapIndex(t.keys.Index(i), t.elems.Index(i))
		} else {
			v.Send(t.elems.Index(i))
		}
	}
	if t.closed {
		v.Close()
	}
}

func (r *reader) slot(s *slot, at unsafe.Pointer) {
	switch s.kind {
	case bytesSlot:
		r.read(bytesAt(at, s.size))
	case stringSlot:
		if n := r.number(); n < longString {
			*(*string)(at) = r.textOf(n)
		} else {
			*(*string)(at) = unsafe.String((*byte)(r.ref()), n)
		}
	case pointerSlot:
		*(*unsafe.Pointer)(at) = r.ref()
	case funcSlot:
		*(*unsafe.Pointer)(at) = r.function(s.typ)
	case sliceSlot:
		*(*sliceHeader)(at) = sliceHeader{r.ref(), r.number(), r.number()}
	case tableSlot:
		if n := r.number(); n > 0 {
			*(*unsafe.Pointer)(at) = r.tables[n-1].UnsafePointer()
		}
	case interfaceSlot:
		r.readInterface(s.typ, at)
	case clockSlot:
		// The monotonic clock starts anew in each process, so its reading must go.
		*(*time.Time)(at) = (*time.Time)(at).Round(0)
	}
}

func (r *reader) readInterface(typ reflect.Type, at unsafe.Pointer) {
	t := r.typ()
	if t == nil {
		return
	}
	if !t.Implements(typ) {
		check(fmt.Errorf("the type %s is no longer a %s", plainName(t.String()), plainName(typ.String())))
	}
	// The runtime makes the first word. The second may point to a block that is yet to be read.
	reflect.NewAt(typ, at).Elem().Set(reflect.Zero(t))
	if value := (*words)(at); isWord(t) {
		each(t, unsafe.Pointer(&value.data), 1, r.slot)
	} else {
		value.data = r.ref()
	}
}

// nothing is where pointers to no bytes point.
var nothing uint64

var errRetyped = errors.New("a function or an error that it holds now has another type")

func (r *reader) function(typ reflect.Type) unsafe.Pointer {
	if n := r.number(); n != methodRef {
		return r.refOfKind(n)
	}
	// The program has the same method, bound to nil.
	unbound, ok := r.program.shared[r.text()]
	if !ok || !unbound.Type().AssignableTo(typ) {
		check(errRetyped)
	}
	if receiver := r.typ(); receiver == nil {
		return wordOf(unbound.Interface())
	}
	return unsafe.Pointer(&boundMethod{unbound.Pointer(), r.ref()})
}

func (r *reader) ref() unsafe.Pointer { return r.refOfKind(r.number()) }

func (r *reader) refOfKind(n int) unsafe.Pointer {
	switch n {
	case nilRef:
		return nil
	case emptyRef:
		return unsafe.Pointer(&nothing)
	case sharedRef:
		key, shape := r.text(), r.uint64()
		v, ok := r.program.shared[key]
		if !ok || r.program.types.shape(v.Type()) != shape {
			check(errRetyped)
		}
		return wordOf(v.Interface())
	default:
		return unsafe.Add(r.blocks[n-firstBlock].at, r.number())
	}
}

func (r *reader) typ() reflect.Type {
	n := r.number()
	if n == 0 {
		return nil
	}
	if n > len(r.types) {
		t, err := r.program.types.find(r.text(), r.uint64())
		check(err)
		r.types = append(r.types, t)
	}
	return r.types[n-1]
}

var errDamaged = errors.New("its file is damaged")

func (r *reader) uint64() uint64 {
	n, err := binary.ReadUvarint(r.in)
	if err != nil {
		check(errDamaged)
	}
	return n
}

func (r *reader) read(into []byte) {
	if _, err := io.ReadFull(r.in, into); err != nil {
		check(errDamaged)
	}
}

func (r *reader) number() int  { return int(r.uint64()) }
func (r *reader) text() string { return r.textOf(r.number()) }

func (r *reader) textOf(length int) string {
	data := make([]byte, length)
	r.read(data)
	return unsafe.String(unsafe.SliceData(data), length)
}
