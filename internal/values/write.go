package values

import (
	"bufio"
	"encoding/binary"
	"errors"
	"maps"
	"os"
	"reflect"
	"slices"
	"sort"
	"strings"
	"unsafe"
)

// A file holds, in this order:
//
//   - the variables: each one's name, type and block;
//   - the blocks: each one's size in bytes and, unless it is plain bytes, its type;
//   - the tables: each one's type, length and capacity, whether it is closed, and where its contents are;
//   - the slots of each block.
//
// Numbers are varints. A type is a number, followed on its first use by its text and shape.
// A reference is one of these, or firstBlock plus the number of a block and then an offset.
const (
	nilRef = iota
	emptyRef
	sharedRef // followed by its key and the shape of its type
	methodRef // followed by its key, the type of its receiver and, if it has one, a reference to that
	firstBlock
)

const bufferSize = 64 << 10

// A writer writes one part. The buffer remembers any error of the file.
type writer struct {
	*part
	out     *bufio.Writer
	types   map[reflect.Type]int
	tableAt map[unsafe.Pointer]int
	shared  map[string]bool
}

func (p *part) write(path string) (Group, error) {
	f, err := os.Create(path)
	if err != nil {
		return Group{}, err
	}
	w := &writer{part: p, out: bufio.NewWriterSize(f, bufferSize)}
	w.types, w.tableAt, w.shared = map[reflect.Type]int{}, map[unsafe.Pointer]int{}, map[string]bool{}
	if p.problem == nil {
		w.writeAll()
	}
	if err := errors.Join(w.out.Flush(), f.Close(), p.problem); err != nil {
		_ = os.Remove(path)
		return Group{}, err
	}

	types := &p.graph.program.types
	group := Group{Vars: map[string]string{}, Shared: slices.Sorted(maps.Keys(w.shared))}
	for _, v := range p.variables {
		group.Vars[v.name] = types.spell(v.pointer.Type().Elem())
	}
	for t := range w.types {
		group.Types = append(group.Types, types.spell(t))
	}
	slices.Sort(group.Types)
	return group, nil
}

func (w *writer) writeAll() {
	w.number(len(w.variables))
	for _, v := range w.variables {
		t := v.pointer.Type().Elem()
		w.text(v.name)
		w.typ(t)
		w.ref(v.pointer.UnsafePointer(), t.Size())
	}
	w.number(len(w.blocks))
	for _, b := range w.blocks {
		w.number(int(b.end() - b.start()))
		if layoutOf(b.elem).isPlain() {
			w.typ(nil)
		} else {
			w.typ(b.elem)
		}
	}
	w.number(len(w.tables))
	for i, at := range w.tables {
		t := w.graph.tables[at]
		w.tableAt[at] = i + 1
		w.typ(t.typ)
		w.number(t.elems.Len())
		w.number(t.capacity)
		w.flag(t.closed)
		for _, contents := range []reflect.Value{t.keys, t.elems} {
			w.ref(contents.UnsafePointer(), contents.Type().Elem().Size()*uintptr(contents.Len()))
		}
	}
	for _, b := range w.blocks {
		each(b.elem, b.at, b.count, w.slot)
	}
}

func (w *writer) slot(s *slot, at unsafe.Pointer) {
	switch s.kind {
	case bytesSlot:
		_, _ = w.out.Write(bytesAt(at, s.size))
	case stringSlot:
		if text := *(*string)(at); len(text) < longString {
			w.text(text)
		} else {
			w.number(len(text))
			w.ref(unsafe.Pointer(unsafe.StringData(text)), uintptr(len(text)))
		}
	case pointerSlot:
		to := *(*unsafe.Pointer)(at)
		if key := w.graph.program.keys[to]; key != "" {
			w.sharedRef(key)
		} else {
			w.ref(to, s.typ.Elem().Size())
		}
	case sliceSlot:
		header := *(*sliceHeader)(at)
		w.ref(header.data, s.typ.Elem().Size()*uintptr(header.cap))
		w.number(header.len)
		w.number(header.cap)
	case tableSlot:
		table := *(*unsafe.Pointer)(at)
		w.expect(table == nil || w.tableAt[table] != 0)
		w.number(w.tableAt[table])
	case interfaceSlot:
		w.writeInterface(reflect.NewAt(s.typ, at).Elem().Elem(), (*words)(at))
	case funcSlot:
		w.writeFunc(*(*unsafe.Pointer)(at))
	}
}

func (w *writer) writeFunc(closure unsafe.Pointer) {
	program := w.graph.program
	if closure == nil {
		w.number(nilRef)
	} else if key := program.funcKey(closure); key != "" {
		w.sharedRef(key)
	} else if m := program.methodAt(closure); w.expect(m != nil) {
		w.number(methodRef)
		w.text(m.key)
		w.typ(m.receiver)
		m.eachSlot(closure, w.slot)
		w.shared[m.key] = true
	}
}

func (w *writer) writeInterface(held reflect.Value, value *words) {
	if !held.IsValid() {
		w.typ(nil)
		return
	}
	t := held.Type()
	if w.typ(t); isWord(t) {
		each(t, unsafe.Pointer(&value.data), 1, w.slot)
	} else if box := w.graph.boxes[region{value.data, t, 1}]; w.expect(box != nil) {
		w.ref(box, t.Size())
	}
}

// expect checks that something is as the graph found it. Only a goroutine can have changed it.
func (w *writer) expect(unchanged bool) bool {
	if !unchanged {
		w.problem = errGoroutine
	}
	return unchanged
}

// ref writes a reference to size bytes.
func (w *writer) ref(to unsafe.Pointer, size uintptr) {
	switch {
	case to == nil:
		w.number(nilRef)
	case size == 0:
		w.number(emptyRef)
	default:
		i := sort.Search(len(w.blocks), func(i int) bool { return w.blocks[i].start() > uintptr(to) }) - 1
		if w.expect(i >= 0 && uintptr(to)+size <= w.blocks[i].end()) {
			w.number(firstBlock + i)
			w.number(int(uintptr(to) - w.blocks[i].start()))
		}
	}
}

func (w *writer) sharedRef(key string) {
	program := w.graph.program
	w.number(sharedRef)
	w.text(key)
	w.uint64(program.types.shape(program.shared[key].Type()))
	if !strings.HasPrefix(key, builtIn) {
		w.shared[key] = true
	}
}

// typ writes a type, which may be nil.
func (w *writer) typ(t reflect.Type) {
	n, known := w.types[t]
	if t == nil || known {
		w.number(n)
		return
	}
	w.types[t] = len(w.types) + 1
	w.number(w.types[t])
	w.text(w.graph.program.types.qualified("", t.String()))
	w.uint64(w.graph.program.types.shape(t))
}

func (w *writer) uint64(n uint64) {
	_, _ = w.out.Write(binary.AppendUvarint(w.out.AvailableBuffer(), n))
}
func (w *writer) number(n int) { w.uint64(uint64(n)) }

func (w *writer) text(text string) {
	w.number(len(text))
	_, _ = w.out.WriteString(text)
}

func (w *writer) flag(set bool) {
	if set {
		w.number(1)
	} else {
		w.number(0)
	}
}
