package recorder

import (
	"cmp"
	"hash/maphash"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"gridbook/internal/trace/wire"
)

// How much of a value is read.
const (
	maxRow      = 256  // elements of a slice
	maxSide     = 64   // rows of a slice of slices, and elements of each
	maxEntries  = 1000 // a larger map shows only its size
	maxDepth    = 40
	maxVariable = 5000 // values in one variable
	maxFlat     = 2048 // bytes that are looked up as a whole
)

// The items for what is not read.
const (
	cut   = `"…"`
	cycle = `"↺"`
)

// A reader turns values into items: JSON that is a scalar's text, or the number of a node. Equal
// values are the same node, which is written once, so a step costs only what it has changed.
// It calls no method of the user's, which may act, or be the very thing that is wrong.
type reader struct {
	out  []byte // records that are yet to be written
	read int    // values so far

	nodes  map[string]string     // by their JSON
	flat   map[memory]string     // the items of values that hold no pointer
	kinds  map[reflect.Type]bool // whether each is flat
	boards map[*Board]string

	seen    map[place]string // in this step; a cycle while the value is being read
	left    int              // of the variable's values
	partial int              // counts the items that depend on where reading began
}

// A memory is the bytes of a value, or for a map a hash of them.
type memory struct {
	typ    reflect.Type
	length int
	bytes  string
}

// A place is what a pointer, a slice or a map refers to.
type place struct {
	typ     reflect.Type
	address unsafe.Pointer
	length  int
}

// begin starts a step, at which any value may have changed.
func (r *reader) begin() {
	if r.nodes == nil {
		r.nodes, r.flat, r.kinds = map[string]string{}, map[memory]string{}, map[reflect.Type]bool{}
		r.boards, r.seen = map[*Board]string{}, map[place]string{}
	}
	clear(r.seen)
}

func (r *reader) node(json string) string {
	item, ok := r.nodes[json]
	if !ok {
		item = strconv.Itoa(len(r.nodes))
		r.nodes[json], r.out = item, wire.Append(r.out, wire.Node, json)
	}
	return item
}

func array(items []string) string { return "[" + strings.Join(items, ",") + "]" }

func (r *reader) variables(variables ...any) []string {
	items := make([]string, len(variables))
	for i, variable := range variables {
		v := reflect.ValueOf(variable)
		if ref, ok := variable.(Ref); ok {
			v = reflect.ValueOf(ref.To).Elem()
		}
		r.left = maxVariable
		items[i] = r.item(v, 0, maxRow)
	}
	return items
}

// item reads a value. If it is a list, room bounds its elements.
func (r *reader) item(v reflect.Value, depth, room int) string {
	r.read++
	if text, ok := scalar(v); ok {
		return quote(text)
	}
	if r.left--; r.left < 0 || depth > maxDepth {
		r.partial++
		return cut
	}
	switch v.Kind() {
	case reflect.Interface:
		return r.item(v.Elem(), depth, room)
	case reflect.Struct, reflect.Array:
		return r.composite(addressable(v), depth, room)
	}
	at := place{typ: v.Type(), address: v.UnsafePointer()}
	if v.Kind() == reflect.Slice {
		at.length = v.Len()
	}
	if item, ok := r.seen[at]; ok {
		if item == cycle {
			r.partial++
		}
		return item
	}
	r.seen[at] = cycle
	before := r.partial
	item := r.composite(v, depth, room)
	if r.seen[at] = item; r.partial != before {
		delete(r.seen, at)
	}
	return item
}

// composite reads a value that has parts, unless it has seen the same bytes before.
func (r *reader) composite(v reflect.Value, depth, room int) string {
	key, isFlat := r.memoryOf(v, room)
	if !isFlat {
		return r.parts(v, depth+1, room)
	}
	item, ok := r.flat[key]
	if !ok {
		before := r.partial
		if item = r.parts(v, depth+1, room); r.partial == before {
			key.bytes = strings.Clone(key.bytes)
			r.flat[key] = item
		}
	}
	return item
}

func (r *reader) parts(v reflect.Value, depth, room int) string {
	if item, ok := r.known(v, depth); ok {
		return item
	}
	switch v.Kind() {
	case reflect.Pointer:
		return r.node(`{"to":` + r.item(v.Elem(), depth, room) + "}")
	case reflect.Struct:
		return r.fields(v, depth)
	case reflect.Map:
		return r.entries(v, depth)
	}
	if kind := v.Type().Elem().Kind(); kind == reflect.Slice || kind == reflect.Array {
		room = maxSide
	}
	items := make([]string, min(v.Len(), room))
	for i := range items {
		items[i] = r.item(v.Index(i), depth, room)
	}
	return r.list(items, v.Len(), v.Kind() == reflect.Array)
}

func (r *reader) list(items []string, length int, isArray bool) string {
	json := `{"list":` + array(items) + `,"length":` + strconv.Itoa(length)
	if isArray {
		json += `,"array":true`
	}
	return r.node(json + "}")
}

// fields reads a struct. What another package keeps to itself is left out.
func (r *reader) fields(v reflect.Value, depth int) string {
	var names, items []string
	t := v.Type()
	for i := range t.NumField() {
		if f := t.Field(i); f.Name != "_" && (f.IsExported() || f.PkgPath == "main") {
			names, items = append(names, quote(f.Name)), append(items, r.item(field(v, i), depth, maxRow))
		}
	}
	name := ""
	if t.Name() != "" {
		name, _, _ = strings.Cut(strings.TrimPrefix(t.String(), "main."), "[")
	}
	return r.node(`{"type":` + quote(name) + `,"names":` + array(names) + `,"fields":` + array(items) + "}")
}

// field returns a field of an addressable struct, in a form that can be read even if it is not exported.
func field(v reflect.Value, i int) reflect.Value {
	f := v.Field(i)
	return reflect.NewAt(f.Type(), unsafe.Pointer(f.UnsafeAddr())).Elem()
}

func addressable(v reflect.Value) reflect.Value {
	if v.CanAddr() {
		return v
	}
	c := reflect.New(v.Type()).Elem()
	c.Set(v)
	return c
}

// entries reads a map, in the order of its keys.
func (r *reader) entries(v reflect.Value, depth int) string {
	var entries [][2]reflect.Value
	for iter := v.MapRange(); v.Len() <= maxEntries && iter.Next(); {
		entries = append(entries, [2]reflect.Value{iter.Key(), iter.Value()})
	}
	slices.SortFunc(entries, func(a, b [2]reflect.Value) int { return compare(a[0], b[0]) })
	r.read += 8 * len(entries) // sorting takes longer than reading
	var keys, items []string
	for _, e := range entries {
		keys, items = append(keys, r.item(e[0], depth, maxRow)), append(items, r.item(e[1], depth, maxRow))
	}
	return r.node(`{"keys":` + array(keys) + `,"items":` + array(items) + `,"length":` + strconv.Itoa(v.Len()) + "}")
}

// compare orders the keys of a map.
func compare(a, b reflect.Value) (order int) {
	switch {
	case !a.IsValid() || !b.IsValid() || a.Type() != b.Type():
		return cmp.Compare(a.Kind(), b.Kind())
	case a.CanInt():
		return cmp.Compare(a.Int(), b.Int())
	case a.CanUint():
		return cmp.Compare(a.Uint(), b.Uint())
	case a.CanFloat():
		return cmp.Compare(a.Float(), b.Float())
	}
	switch a.Kind() {
	case reflect.String:
		return cmp.Compare(a.String(), b.String())
	case reflect.Bool:
		return cmp.Compare(strconv.FormatBool(a.Bool()), strconv.FormatBool(b.Bool()))
	case reflect.Interface:
		return compare(a.Elem(), b.Elem())
	case reflect.Pointer:
		return cmp.Compare(a.Pointer(), b.Pointer())
	case reflect.Struct:
		for i := 0; order == 0 && i < a.NumField(); i++ {
			order = compare(a.Field(i), b.Field(i))
		}
	case reflect.Array:
		for i := 0; order == 0 && i < a.Len(); i++ {
			order = compare(a.Index(i), b.Index(i))
		}
	}
	return order
}

// memoryOf returns the memory of a value, if that says all that would be read of it.
func (r *reader) memoryOf(v reflect.Value, room int) (m memory, ok bool) {
	switch t := v.Type(); t.Kind() {
	case reflect.Slice:
		size := min(v.Len(), room) * int(t.Elem().Size())
		if size <= maxFlat && r.isFlat(t.Elem()) {
			return memory{t, v.Len(), unsafe.String((*byte)(v.UnsafePointer()), size)}, true
		}
	case reflect.Struct, reflect.Array:
		if t.Size() <= maxFlat && r.isFlat(t) {
			return memory{t, room, bytesOf(v)}, true
		}
	case reflect.Map:
		if v.Len() <= maxEntries && r.isFlat(t.Key()) && r.isFlat(t.Elem()) {
			r.read += v.Len()
			return memory{t, v.Len(), strconv.FormatUint(hashOf(v), 36)}, true
		}
	}
	return m, false
}

func bytesOf(v reflect.Value) string {
	return unsafe.String((*byte)(unsafe.Pointer(v.UnsafeAddr())), v.Type().Size())
}

var seed = maphash.MakeSeed()

// hashOf returns a hash of a map's entries, whatever their order.
func hashOf(v reflect.Value) (sum uint64) {
	key, item := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
	entry := [2]string{bytesOf(key), bytesOf(item)}
	for iter := v.MapRange(); iter.Next(); {
		key.SetIterKey(iter)
		item.SetIterValue(iter)
		sum += maphash.Comparable(seed, entry)
	}
	return sum
}

// isFlat reports whether the values of a type hold no pointer.
func (r *reader) isFlat(t reflect.Type) bool {
	flat, ok := r.kinds[t]
	if ok {
		return flat
	}
	switch t.Kind() {
	case reflect.Array:
		flat = r.isFlat(t.Elem())
	case reflect.Struct:
		flat = true
		for i := range t.NumField() {
			flat = flat && r.isFlat(t.Field(i).Type)
		}
	default:
		flat = t.Kind() <= reflect.Complex128
	}
	r.kinds[t] = flat
	return flat
}
