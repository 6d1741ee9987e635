// Package snapshot takes back what a function has done to a value.
//
// A check could give each function a deep copy of a board. But a copy has other pointers, and a
// reference may know a board by its pointer, as a rule may know the node that an answer returns.
// So the deep copy is kept aside, and is put back in place.
package snapshot

import (
	"bytes"
	"reflect"
	"slices"
	"unsafe"
)

// A Snapshot is a copy of all the memory that some values lead to.
type Snapshot struct {
	arrays []array
	tables []table
	seen   map[place]bool
}

// An array is a variable or the elements of a slice, and their copy. Both are slices.
type array struct{ live, saved reflect.Value }

// A table is a map, and slices of the keys and values that it had.
type table struct{ live, keys, values reflect.Value }

// A place is what a pointer, a slice or a map refers to.
type place struct {
	typ    reflect.Type
	start  unsafe.Pointer
	length int
}

// Take copies all that the values lead to, through unexported fields too.
func Take(values ...any) *Snapshot {
	s := &Snapshot{seen: map[place]bool{}}
	// A queue, since a long list would overflow the small stack of a check.
	for queue := []reflect.Value{reflect.ValueOf(values)}; len(queue) > 0; queue = queue[1:] {
		queue = s.visit(queue[0], queue)
	}
	return s
}

// visit copies what v refers to, and adds its parts to the queue.
func (s *Snapshot) visit(v reflect.Value, queue []reflect.Value) []reflect.Value {
	if !v.IsValid() || isFlat(v.Type()) {
		return queue
	}
	switch v.Kind() {
	case reflect.Interface:
		return append(queue, v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			queue = append(queue, v.Field(i))
		}
		return queue
	case reflect.Array:
		return appendElements(queue, v)
	}
	at := placeOf(v)
	if v.IsNil() || s.seen[at] {
		return queue
	}
	s.seen[at] = true
	if v.Kind() == reflect.Map {
		t := newTable(reflect.NewAt(v.Type(), unsafe.Pointer(&at.start)).Elem())
		s.tables = append(s.tables, t)
		return appendElements(appendElements(queue, t.keys), t.values)
	}
	room := 1
	if v.Kind() == reflect.Slice {
		room = min(v.Cap(), 2*v.Len()+8) // with what append would write to first
	}
	live := reflect.SliceAt(v.Type().Elem(), at.start, room)
	saved := reflect.MakeSlice(live.Type(), room, room)
	reflect.Copy(saved, live)
	s.arrays = append(s.arrays, array{live, saved})
	return appendElements(queue, live.Slice(0, at.length))
}

func placeOf(v reflect.Value) place {
	if v.Kind() == reflect.Slice {
		return place{v.Type(), v.UnsafePointer(), v.Len()}
	}
	return place{v.Type(), v.UnsafePointer(), 1}
}

func appendElements(queue []reflect.Value, list reflect.Value) []reflect.Value {
	if !isFlat(list.Type().Elem()) {
		for i := range list.Len() {
			queue = append(queue, list.Index(i))
		}
	}
	return queue
}

func newTable(m reflect.Value) table {
	list := func(of reflect.Type) reflect.Value { return reflect.MakeSlice(reflect.SliceOf(of), m.Len(), m.Len()) }
	t := table{m, list(m.Type().Key()), list(m.Type().Elem())}
	for i, entries := 0, m.MapRange(); entries.Next(); i++ {
		t.keys.Index(i).SetIterKey(entries)
		t.values.Index(i).SetIterValue(entries)
	}
	return t
}

// ofTheProcess lists the packages whose pointers lead to the state of the process, and not to data.
var ofTheProcess = []string{"context", "internal/abi", "os", "reflect", "testing", "time"}

// isFlat reports whether values of a type refer to nothing that is to be copied.
func isFlat(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Pointer:
		return slices.Contains(ofTheProcess, t.Elem().PkgPath())
	case reflect.Slice, reflect.Map, reflect.Interface:
		return false
	case reflect.Array:
		return isFlat(t.Elem())
	case reflect.Struct:
		for i := range t.NumField() {
			if !isFlat(t.Field(i).Type) {
				return false
			}
		}
	}
	return true
}

// Changed reports whether anything differs from its copy.
func (s *Snapshot) Changed() bool {
	return slices.ContainsFunc(s.arrays, array.changed) || slices.ContainsFunc(s.tables, table.changed)
}

// Restore makes everything as it was. It writes only to what has changed.
func (s *Snapshot) Restore() {
	for _, a := range s.arrays {
		if a.changed() {
			reflect.Copy(a.live, a.saved)
		}
	}
	for _, t := range s.tables {
		if t.changed() {
			t.live.Clear()
			for i := range t.keys.Len() {
				t.live.SetMapIndex(t.keys.Index(i), t.values.Index(i))
			}
		}
	}
}

func (a array) changed() bool { return !bytes.Equal(memoryOf(a.live), memoryOf(a.saved)) }

func (t table) changed() bool {
	if t.live.Len() != t.keys.Len() {
		return true
	}
	now := reflect.MakeSlice(t.values.Type(), t.values.Len(), t.values.Len())
	for i := range t.keys.Len() {
		value := t.live.MapIndex(t.keys.Index(i))
		if !value.IsValid() {
			return true
		}
		now.Index(i).Set(value)
	}
	return array{now, t.values}.changed()
}

func memoryOf(slice reflect.Value) []byte {
	return unsafe.Slice((*byte)(slice.UnsafePointer()), slice.Len()*int(slice.Type().Elem().Size()))
}
