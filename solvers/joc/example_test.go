package joc_test

import (
	"fmt"
	"strings"

	"gridbook/solvers/joc"
)

func Example() {
	board := joc.MustParse(joc.Sample)
	fmt.Println(joc.Solve(board).Winners())
	// Output: [ANA ANA ION ION]
}

func ExampleTable_BestLine() {
	table := joc.Solve(joc.MustParse(`
		.SB
		C##`))
	start := joc.Cell{Row: 1, Col: 1}
	fmt.Println(table.BestLine(start), "leads by", table.Lead(start))
	// Output: [(1, 1) (2, 1)] leads by 1
}

func ExampleTable_Options() {
	table := joc.Solve(joc.MustParse(".SB\nC##"))
	for _, o := range table.Options(joc.Cell{Row: 1, Col: 1}) {
		if o.Legal {
			fmt.Printf("%v: %d - %d = %d\n", o.Direction, o.Sweet, o.Next.Lead, o.Value.Lead)
		}
	}
	// Output:
	// down: 1 - 0 = 1
	// right: 3 - 5 = -2
}

func ExampleTrace() {
	joc.Trace(joc.MustParse(".CC"), func(s joc.Step) {
		fmt.Printf("%v %+v\n", s.Cell, s.Value)
	})
	// Output:
	// (1, 3) {Lead:0 MovesLast:false}
	// (1, 2) {Lead:1 MovesLast:true}
	// (1, 1) {Lead:0 MovesLast:false}
}

func ExampleVerify() {
	board := joc.MustParse("1 4  .CC.  1  1 1")
	fmt.Println(joc.Verify(board, []joc.Player{joc.Ion}))
	// Output: from (1, 1) the winner is Ana, not Ion: best play ends on (1, 4) with Ana 1, Ion 1, and Ion stuck
}

func ExampleAnswers() {
	for winners, err := range joc.Answers("joc.in", strings.NewReader(joc.Sample+"1 2\n.Q\n")) {
		fmt.Println(winners, err)
	}
	// Output:
	// [ANA ANA ION ION] <nil>
	// [] joc.in:13: found "Q" in row 1, column 2, expected "." (empty), "#" (wall) or a sweet: C, S or B (or H, F or I), or 1 to 9
}
