package exercise

import (
	"fmt"
	"testing"

	"gridbook/internal/check"
)

// Whole checks are tested in internal/check, as programs of their own.

func TestFigures(t *testing.T) {
	boards := Boards[int]{Draw: func(title string, board int, answer any) any {
		switch answer {
		case "odd":
			panic("cannot draw")
		case "plain":
			return nil
		}
		return fmt.Sprint(title, ": ", board, " ", answer)
	}}
	for _, tt := range []struct {
		fault fault
		want  string
	}{
		{fault{kind: check.Wrong, compared: true, expected: "a", actual: "b"}, "[Expected: 7 a Your answer: 7 b]"},
		{fault{kind: check.Wrong, compared: true, expected: "a", actual: "odd"}, "[Expected: 7 a]"},
		{fault{kind: check.Wrong, actual: "plain"}, "[The board that fails: 7 <nil>]"},
		{fault{kind: check.Panicked}, "[The board that fails: 7 <nil>]"},
	} {
		if got := fmt.Sprint(figures(box(boards), 7, &tt.fault)); got != tt.want {
			t.Errorf("got %s, want %s", got, tt.want)
		}
	}
}

func TestSame(t *testing.T) {
	for _, tt := range []struct {
		a, b any
		want bool
	}{
		{[]int(nil), []int{}, true},
		{[][]int{nil, {1}}, [][]int{{}, {1}}, true},
		{map[int]int(nil), map[int]int{}, true},
		{nil, nil, true},
		{[]int{1}, []int{1, 2}, false},
		{[][]int{{1}}, [][]int{{2}}, false},
		{map[int]int{1: 1}, map[int]int{}, false},
		{[]int{}, []string{}, false},
		{nil, 0, false},
	} {
		if got := same(tt.a, tt.b); got != tt.want {
			t.Errorf("same(%#v, %#v) = %v", tt.a, tt.b, got)
		}
	}
}
