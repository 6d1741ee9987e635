package snapshot

import (
	"errors"
	"fmt"
	"io"
	"math/big"
	"reflect"
	"testing"
	"time"
)

type node struct {
	rows  [][]int
	next  *node
	names map[string][]byte
	other any
	sum   *big.Int
	when  time.Time
}

func sample() *node {
	n := &node{
		rows: [][]int{{1, 2}, nil}, names: map[string][]byte{"a": []byte("b")}, sum: big.NewInt(7),
		other: [1]any{map[int]any{1: []int{4}}}, when: time.Unix(0, 0),
	}
	n.next = &node{next: n}
	return n
}

var changes = []func(*node){
	func(n *node) { n.rows[0][1] = 9 },
	func(n *node) { n.rows = nil },
	func(n *node) { n.next.next = nil },
	func(n *node) { n.names["a"][0] = 'x' },
	func(n *node) { n.names["a"] = nil },
	func(n *node) { delete(n.names, "a"); n.names["c"] = nil },
	func(n *node) { n.other.([1]any)[0].(map[int]any)[1].([]int)[0] = 5 },
	func(n *node) { n.sum.Add(n.sum, n.sum) },
}

func TestEveryChangeIsSeenAndTakenBack(t *testing.T) {
	for i, change := range changes {
		n := sample()
		s, next := Take(n), n.next
		if s.Changed() {
			t.Fatal("it has changed by itself")
		}
		if change(n); !s.Changed() {
			t.Errorf("change %d is not seen", i)
		}
		if s.Restore(); !reflect.DeepEqual(n, sample()) || n.next != next {
			t.Errorf("change %d is not taken back: %+v", i, n)
		}
	}
}

func TestAppendDoesNotChangeTheLargerBoard(t *testing.T) {
	whole := []int{1, 2, 3}
	s := Take(whole[:2])
	_ = append(whole[:2], 9)
	if s.Restore(); whole[2] != 3 {
		t.Error(whole)
	}
}

func TestADetachedValueSharesNothing(t *testing.T) {
	for i, change := range changes {
		n := sample()
		detached := Detach(n, true).(*node)
		if change(n); !reflect.DeepEqual(detached, sample()) || detached.next.next != detached {
			t.Errorf("change %d shows in the copy: %+v", i, detached)
		}
	}
}

func TestDetachKeepsWhatIsKnownByItsPointer(t *testing.T) {
	list := []*node{sample()}
	detached, first := Detach(list, false).([]*node), list[0]
	if list[0] = nil; detached[0] != first {
		t.Error("a shallow copy shares its slice, or not its pointers")
	}
	if err := Detach(fmt.Errorf("at the end: %w", io.EOF), true).(error); !errors.Is(err, io.EOF) {
		t.Error("an error is no longer itself")
	}
	if Detach(nil, true) != nil {
		t.Error("nil is no longer nil")
	}
}
