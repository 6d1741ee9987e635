package result_test

import (
	"bufio"
	"io"
	"strconv"

	"gridbook/kernel_ext/kept/result"
)

// Of these three final calls, only the last has something to show.
func Example() {
	w := bufio.NewWriter(io.Discard)
	result.Count(w.WriteString("text"))
	result.Call(w.Flush())
	result.Call(strconv.Atoi("12"))
	// Output: 12
}
