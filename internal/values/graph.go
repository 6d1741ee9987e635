package values

import (
	"reflect"
	"runtime"
	"slices"
	"sync"
	"time"
	"unsafe"
)

// A region is count values of a type that lie side by side. With no type, it stands
// for the map or channel at that address.
type region struct {
	at    unsafe.Pointer
	elem  reflect.Type
	count int
}

func (r region) start() uintptr { return uintptr(r.at) }
func (r region) end() uintptr   { return r.start() + r.elem.Size()*uintptr(r.count) }
func (r region) tail() tail     { return tail{r.end(), r.elem} }

// A table is a copy of the contents of a map or a channel, whose own memory is the runtime's.
type table struct {
	typ         reflect.Type
	keys, elems reflect.Value // slices; a channel has no keys
	capacity    int
	closed      bool
}

type variable struct {
	name    string
	pointer reflect.Value
}

// A graph is all the memory that some variables reach.
type graph struct {
	program   *Program
	variables []variable
	regions   []region       // in the order found; they may overlap
	owners    map[region]int // the first variable to reach each
	sharing   [][2]int       // variables that reach the same region
	tables    map[unsafe.Pointer]*table
	// An interface's value may lie in memory that the runtime uses for many types, so it is copied out.
	boxes map[region]unsafe.Pointer

	alone   func() bool // no other goroutine is left
	problem error       // the first thing found that cannot be kept
}

func newGraph(p *Program) *graph {
	return &graph{
		program: p, owners: map[region]int{}, tables: map[unsafe.Pointer]*table{}, boxes: map[region]unsafe.Pointer{},
		alone: sync.OnceValue(func() bool { return waitFor(func() bool { return runtime.NumGoroutine() == 1 }) }),
	}
}

// addVariable adds all that a variable reaches, or else nothing. So whatever is
// in the graph can be kept, and no later variable need look at it again.
func (g *graph) addVariable(name string, pointer reflect.Value) error {
	regions, sharing := len(g.regions), len(g.sharing)
	g.problem = nil
	g.explore(pointer)
	if g.problem == nil {
		g.variables = append(g.variables, variable{name, pointer})
		return nil
	}
	for _, r := range g.regions[regions:] {
		delete(g.owners, r)
	}
	g.regions, g.sharing = g.regions[:regions], g.sharing[:sharing]
	return g.problem
}

// A tail is the end of an array, where all slices of it end too, going by their capacities.
type tail struct {
	end  uintptr
	elem reflect.Type
}

// explore finds the regions that a pointer leads to. It does not recurse: a list may be long.
//
// It visits each element of an array once, however many slices of it there are.
func (g *graph) explore(pointer reflect.Value) {
	next, visited := len(g.regions), map[tail]int{}
	g.reach(pointer.UnsafePointer(), pointer.Type().Elem(), 1)
	for ; next < len(g.regions) && g.problem == nil; next++ {
		switch r := g.regions[next]; {
		case r.elem == nil:
			g.reachSlice(g.tables[r.at].keys)
			g.reachSlice(g.tables[r.at].elems)
		case r.count == 1:
			each(r.elem, r.at, 1, g.visit)
		default:
			if unseen := r.count - visited[r.tail()]; unseen > 0 {
				visited[r.tail()] = r.count
				each(r.elem, r.at, unseen, g.visit)
			}
		}
	}
}

func (g *graph) reachSlice(v reflect.Value) { g.reach(v.UnsafePointer(), v.Type().Elem(), v.Len()) }

func (g *graph) reach(at unsafe.Pointer, elem reflect.Type, count int) {
	// As elements, an array and a slice of part of it can be told to be one thing.
	for elem.Kind() == reflect.Array {
		elem, count = elem.Elem(), count*elem.Len()
	}
	if at != nil && count > 0 && elem.Size() > 0 {
		g.add(region{at, elem, count})
	}
}

func (g *graph) add(r region) {
	current := len(g.variables)
	if owner, seen := g.owners[r]; !seen {
		g.owners[r], g.regions = current, append(g.regions, r)
	} else if pair := [2]int{owner, current}; owner != current && !slices.Contains(g.sharing, pair) {
		g.sharing = append(g.sharing, pair)
	}
}

func (g *graph) refuse(why unkeepable) {
	if g.problem == nil {
		g.problem = why
	}
}

// longString is the length from which strings share their bytes, as the suffixes of a text do.
const longString = 64

func (g *graph) visit(s *slot, at unsafe.Pointer) {
	switch s.kind {
	case stringSlot:
		if text := *(*string)(at); len(text) >= longString {
			g.reach(unsafe.Pointer(unsafe.StringData(text)), reflect.TypeFor[byte](), len(text))
		}
	case pointerSlot:
		if to := *(*unsafe.Pointer)(at); g.program.keys[to] == "" {
			g.reach(to, s.typ.Elem(), 1)
		}
	case sliceSlot:
		header := (*sliceHeader)(at)
		g.reach(header.data, s.typ.Elem(), header.cap)
	case tableSlot:
		g.visitTable(reflect.NewAt(s.typ, at).Elem())
	case interfaceSlot:
		g.visitInterface(reflect.NewAt(s.typ, at).Elem().Elem(), (*words)(at))
	case funcSlot:
		g.visitFunc(*(*unsafe.Pointer)(at))
	case foreignSlot, lockSlot:
		inUse := slices.ContainsFunc(bytesAt(at, s.size), func(b byte) bool { return b != 0 })
		if inUse && (s.kind == foreignSlot || !g.alone()) {
			g.refuse(s.why)
		}
	}
}

func (g *graph) visitFunc(closure unsafe.Pointer) {
	if closure == nil || g.program.funcKey(closure) != "" {
		return
	}
	if m := g.program.methodAt(closure); m != nil {
		m.eachSlot(closure, g.visit)
		return
	}
	g.refuse("it holds a function that is neither a declared one nor a literal that uses only kept names")
}

func (g *graph) visitInterface(held reflect.Value, w *words) {
	if !held.IsValid() {
		return
	}
	t := held.Type()
	if isWord(t) {
		each(t, unsafe.Pointer(&w.data), 1, g.visit)
		return
	}
	box := region{w.data, t, 1}
	if g.boxes[box] == nil {
		copied := reflect.New(t)
		copied.Elem().Set(held)
		g.boxes[box] = copied.UnsafePointer()
	}
	g.reach(g.boxes[box], t, 1)
}

func (g *graph) visitTable(v reflect.Value) {
	at := v.UnsafePointer()
	switch {
	case at == nil:
		return
	case g.tables[at] != nil:
	case v.Kind() == reflect.Map:
		g.tables[at] = copyMap(v)
	case v.Type() == reflect.TypeFor[<-chan time.Time]():
		g.refuse(foreign["time.Timer"])
		return
	case !g.alone():
		g.refuse(errGoroutine)
		return
	default:
		g.tables[at] = drain(at, v.Type())
	}
	g.add(region{at: at})
}

func copyMap(m reflect.Value) *table {
	n, t := m.Len(), &table{typ: m.Type()}
	t.keys = reflect.MakeSlice(reflect.SliceOf(t.typ.Key()), n, n)
	t.elems = reflect.MakeSlice(reflect.SliceOf(t.typ.Elem()), n, n)
	for i, entry := 0, m.MapRange(); i < n && entry.Next(); i++ {
		t.keys.Index(i).SetIterKey(entry)
		t.elems.Index(i).SetIterValue(entry)
	}
	return t
}

// drain empties a channel, even one that its type allows only to send to.
func drain(at unsafe.Pointer, typ reflect.Type) *table {
	channel := reflect.NewAt(reflect.ChanOf(reflect.BothDir, typ.Elem()), unsafe.Pointer(&at)).Elem()
	t := &table{typ: typ, keys: reflect.ValueOf([]byte{}), capacity: channel.Cap()}
	t.elems = reflect.MakeSlice(reflect.SliceOf(typ.Elem()), 0, channel.Len())
	for {
		elem, ok := channel.TryRecv()
		if !ok {
			t.closed = elem.IsValid()
			return t
		}
		t.elems = reflect.Append(t.elems, elem)
	}
}
