package steps_test

import (
	"gridbook/charts"
	"gridbook/kernel_ext/steps"
)

// A notebook shows a player. Elsewhere the stills are printed: the first step,
// one near the middle, and the last.
func Example() {
	fib := []int{1, 1}
	film := steps.New()
	film.Add(charts.Heatmap("Fibonacci", [][]int{fib}), "Start with two ones.")
	for n := 2; n < 6; n++ {
		fib = append(fib, fib[n-2]+fib[n-1])
		film.Ask("What comes next?", fib[n])
		film.Addf(charts.Heatmap("Fibonacci", [][]int{fib}), "%d + %d = %d.", fib[n-2], fib[n-1], fib[n])
	}
	film.Show()
	// Output:
	// Step 1 of 5. Start with two ones.
	// Fibonacci
	//    1  2
	// 1  1  1
	// Step 2 of 5. 1 + 1 = 2.
	// Fibonacci
	//    1  2  3
	// 1  1  1  2
	// Step 5 of 5. 3 + 5 = 8.
	// Fibonacci
	//    1  2  3  4  5  6
	// 1  1  1  2  3  5  8
}

// Any figure can be a step, and Still chooses the steps that are printed.
func ExampleRecording_Still() {
	cards := []int{3, 1, 2}
	film := steps.New()
	defer film.Show()
	for i := range len(cards) - 1 {
		cards[i], cards[i+1] = cards[i+1], cards[i]
		film.Addf(charts.Bars("Cards", []int{1, 2, 3}, charts.Named("value", cards)), "The 3 moves to place %d.", i+2)
	}
	film.Still()
	// Output:
	// Step 2 of 2. The 3 moves to place 3.
	// Cards
	//    value
	// 1  1
	// 2  2
	// 3  3
}
