package kept_test

import (
	"fmt"

	"gridbook/kernel_ext/kept"
)

// This is what the kernel makes of the cell "double := func(n int) int { return 2 * n }; double(21)".
func Example() {
	defer kept.Save()
	double := kept.Literal("double", func(n int) int { return 2 * n })
	kept.Var("double", &double)
	fmt.Println(double(21))
	// Output: 42
}
