package values

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"math/big"
	"math/rand/v2"
	"net/netip"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"
	"unsafe"
)

// carry saves the variables of one struct, and loads them into another.
func carry[T any](t *testing.T, from *T) (*T, *Report) {
	t.Helper()
	to, saver, loader := new(T), NewProgram(), NewProgram()
	for i := range reflect.TypeFor[T]().NumField() {
		field := reflect.TypeFor[T]().Field(i)
		saver.Var(field.Name, reflect.NewAt(field.Type, unsafe.Add(unsafe.Pointer(from), field.Offset)).Interface())
		loader.Var(field.Name, reflect.NewAt(field.Type, unsafe.Add(unsafe.Pointer(to), field.Offset)).Interface())
	}
	prefix := filepath.Join(t.TempDir(), "run")
	report, err := saver.Save(prefix)
	if err == nil {
		report, err = ParseReport(report.String())
	}
	if err != nil {
		t.Fatal(err)
	}
	var list string
	for _, g := range report.Groups {
		list += strings.Join(slices.AppendSeq([]string{prefix + g.Suffix}, maps.Keys(g.Vars)), "\t") + "\n"
	}
	if failure := loader.Load(list, "main"); failure != nil {
		t.Fatal(failure)
	}
	runtime.GC() // which would free what the loader had hidden from it
	return to, report
}

type node struct {
	id    int8
	name  string
	next  *node
	field *int8
	some  []*node
	by    map[*node]any
	pair  [2]any
}

// describe numbers the nodes as it finds them, so that two graphs give the same text only
// if they have the same contents and the same sharing.
func describe(roots ...*node) string {
	var b strings.Builder
	nodes := slices.Clone(roots)
	number := func(n *node) int {
		if n != nil && !slices.Contains(nodes, n) {
			nodes = append(nodes, n)
		}
		return slices.Index(nodes, n)
	}
	for i := 0; i < len(nodes); i++ {
		n := nodes[i]
		fmt.Fprintln(&b, n.id, n.name, number(n.next), n.field == &n.next.id, len(n.some), cap(n.some), n.pair[0])
		fmt.Fprintln(&b, number(n.pair[1].(*node)), len(n.by), n.by[n.next])
		for j, other := range n.some {
			fmt.Fprintln(&b, number(other), len(n.next.some) > 0 && &n.some[j] == &n.next.some[0])
		}
	}
	return b.String()
}

func TestRandomGraphsComeBackTheSame(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		array, pointers := make([]node, 4), make([]*node, 8)
		for i := range pointers {
			if pointers[i] = new(node); i < len(array) {
				pointers[i] = &array[i]
			}
		}
		pick := func() *node { return pointers[r.IntN(len(pointers))] }
		leaves := []any{nil, 0, uint8(7), "", "text", 1.5, []int{}, struct{}{}, [2]string{"a"}, map[string]any{"k": 1}}
		for i, n := range pointers {
			from := r.IntN(len(pointers))
			to := from + r.IntN(len(pointers)-from+1)
			*n = node{id: int8(i), name: strings.Repeat("n", r.IntN(2*longString)), next: pick(),
				some: pointers[from:to:to]}
			n.field, n.pair = &pick().id, [2]any{leaves[r.IntN(len(leaves))], pick()}
			n.by = map[*node]any{n.next: leaves[r.IntN(len(leaves))], pick(): i}
		}
		before := &struct {
			a, b *node
			rest []node
		}{pick(), pick(), array[r.IntN(3):]}
		after, _ := carry(t, before)
		want := describe(before.a, before.b, &before.rest[0])
		if got := describe(after.a, after.b, &after.rest[0]); got != want {
			t.Fatalf("got\n%s\nwant\n%s", got, want)
		}
	}
}

// Slices of one array overlap, and going through each in full would take hours.
func TestManySlicesOfOneArray(t *testing.T) {
	const n = 100_000
	words, before := make([]*int, n), &struct{ pairs [][]*int }{}
	for i := range words {
		if words[i] = &i; i > 0 {
			before.pairs = append(before.pairs, words[i-1:i+1])
		}
	}
	slices.Reverse(before.pairs[:n/2])
	*words[n-1] = -1
	after, _ := carry(t, before)
	first, last := after.pairs[n/2-1], after.pairs[n-2]
	if *first[1] != 1 || *last[1] != -1 || &first[:n][n-1] != &last[1] {
		t.Errorf("got %v and %v", first, last)
	}
}

func TestLibraryTypes(t *testing.T) {
	type variables struct {
		start    time.Time
		number   *big.Int
		pattern  *regexp.Regexp
		builder  strings.Builder
		wrapped  error
		out      io.Writer
		atomic   atomic.Pointer[string]
		none, no []int
	}
	before := &variables{start: time.Now(), number: new(big.Int).Lsh(big.NewInt(1), 70), out: os.Stdout, no: []int{}}
	before.pattern, before.wrapped = regexp.MustCompile(`^a(b+)`), fmt.Errorf("reading: %w", io.EOF)
	before.builder.WriteString("a")
	before.atomic.Store(new("pointed"))

	after, report := carry(t, before)
	after.builder.WriteString("b")
	got := fmt.Sprintln(reflect.DeepEqual(after.start, before.start.Round(0)),
		after.number, after.pattern.FindStringSubmatch("abb"),
		after.builder.String(), errors.Is(after.wrapped, io.EOF), after.out == os.Stdout, *after.atomic.Load(),
		after.none == nil, after.no == nil, report.Lost)
	if want := "true 1180591620717411303424 [abb bb] ab true true pointed true false map[]\n"; got != want {
		t.Errorf("got  %swant %s", got, want)
	}
	if len(report.Groups) != reflect.TypeFor[variables]().NumField() {
		t.Errorf("variables that share nothing are in one file: %v", report.Groups)
	}
}

func TestWhatCannotBeKeptIsNamed(t *testing.T) {
	file, err := os.Open(os.DevNull)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	type holder struct {
		count int
		file  *os.File
	}
	h := &holder{3, file}
	after, report := carry(t, &struct {
		first, second *holder
		count         *int
		closure       func()
		address       netip.Addr
		channel       chan int // the test runs beside other goroutines
	}{h, h, &h.count, func() { h.count++ }, netip.MustParseAddr("127.0.0.1"), make(chan int)})
	for name, want := range map[string]string{
		"first": "open file", "second": "open file", "closure": "function", "address": "unique", "channel": "goroutine",
	} {
		if !strings.Contains(report.Lost[name], want) {
			t.Errorf("%s was lost because %q, want %q", name, report.Lost[name], want)
		}
	}
	if *after.count != 3 {
		t.Errorf("a sound part of a lost value came back as %d", *after.count)
	}
}
