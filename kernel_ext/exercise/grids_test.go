package exercise

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"gridbook/charts"
	"gridbook/internal/check"
	"gridbook/internal/display/markup"
)

func TestReadyBoardsKeepTheirLimitsAndReachThem(t *testing.T) {
	numbers, mazes, lists := NumberGrid(30, 7, -3, 9), CharacterGrid(1, 9, "..#", 'S', 'É'), NumberList(500, 5, 6)
	seen := map[string]bool{}
	for seed := range 200 {
		size := 1 + seed/20
		board := numbers.Random(seed, size)
		for _, b := range append(numbers.Smaller(board), board) {
			all := slices.Concat(b...)
			if len(b) > 30 || len(b[0]) > 7 || len(all) != len(b)*len(b[0]) ||
				slices.Min(all) < -3 || slices.Max(all) > 9 {
				t.Fatalf("got %v", b)
			}
		}
		maze := mazes.Random(seed, size)
		for _, m := range append(mazes.Smaller(maze), maze) {
			if len(m) != 1 || len([]rune(m[0])) > 9 || strings.Count(m[0], "S") != 1 || strings.Count(m[0], "É") != 1 {
				t.Fatalf("got %q", m)
			}
		}
		list := lists.Random(seed, size)
		if len(list) > 500 || slices.Min(list) < 5 || slices.Max(list) > 6 {
			t.Fatalf("got %v", list)
		}
		for _, text := range []string{numbers.Text(board), mazes.Text(maze), lists.Text(list)} {
			header, _, _ := strings.Cut(text, "\n")
			seen[header] = true
		}
	}
	for _, header := range []string{"1 1", "30 7", "1 9", "1", "500"} {
		if !seen[header] {
			t.Errorf("no board has the header %q", header)
		}
	}
}

func TestReadyBoardsShrink(t *testing.T) {
	numbers, mazes, lists := NumberGrid(100, 100, 1, 1000), CharacterGrid(9, 9, "..#", 'S'), NumberList(1000, -50, 50)
	large := func(b [][]int) bool { return len(b) > 1 && b[1][0] > 700 }
	for got, want := range map[string]string{
		numbers.Text(smallest(t, numbers, large)):                                                     "2 1\n1\n701\n",
		mazes.Text(smallest(t, mazes, func(m []string) bool { return strings.Contains(m[0], "#S") })): "1 2\n#S\n",
		lists.Text(smallest(t, lists, func(l []int) bool { return len(l) > 2 && l[2] < -6 })):         "3\n0 0 -7\n",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestReadyBoardsDrawAnswers(t *testing.T) {
	type cell struct{ r, c int }
	numbers, board := box(NumberGrid(2, 2, 1, 9)), [][]int{{1, 2}, {3, 4}}
	for i, tt := range []struct {
		boards        boxed
		board, answer any
		want          string
	}{
		{numbers, board, []charts.Spot{{Row: 0, Col: 0}, {Row: 1, Col: 0}}, "Path: (0, 0), (1, 0)."},
		{numbers, board, []cell{{0, 1}, {1, 1}}, "Path: (0, 1), (1, 1)."},
		{box(CharacterGrid(1, 2, ".#")), []string{".x"}, [][2]int{{0, 0}, {0, 1}}, "Path: (0, 0), (0, 1)."},
		{numbers, board, cell{1, 0}, "[3]"},
		{numbers, board, [][]bool{{false, true}}, "[2]"},
		{numbers, board, [][]int{{77}}, "77"},
		{numbers, board, 7, "The board that fails"},
		{box(NumberList(2, 1, 9)), []int{2, 1}, []int{1, 22}, "22"},
	} {
		drawn := figures(tt.boards, tt.board, &fault{kind: check.Wrong, actual: tt.answer})
		_, text, err := markup.Figure(drawn[0].(markup.Chart))
		if !strings.Contains(text, tt.want) {
			t.Errorf("case %d: drew %s, %v; want %q in it", i, text, err, tt.want)
		}
	}
}

func ExampleNumberGrid() {
	// The learner's function forgets that numbers can be negative.
	largest := func(rows [][]int) int { return slices.Max(append(slices.Concat(rows...), 0)) }

	boards := NumberGrid(8, 8, -9, 9)
	fmt.Print(boards.Text([][]int{{1, 2, 3}, {4, 5, 6}}))
	boards.Draw = nil
	Compare("largest", boards, largest, func(rows [][]int) int { return slices.Max(slices.Concat(rows...)) })
	// Output:
	// 2 3
	// 1 2 3
	// 4 5 6
	// ✗ Not yet. largest gives a wrong answer. This is the smallest board found on which it does.
	//   board     1 1
	//             -1
	//   expected  -1
	//   actual    0
}
