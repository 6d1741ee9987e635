package charts

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// A Number is any integer or floating-point type.
type Number interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~float32 | ~float64
}

func finite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }

// writeNumber returns a number as a cell has room for it, and as a tooltip has.
// An integer is exact in both, and NaN is empty.
func writeNumber[N Number](n N) (short, full string) {
	v := float64(n)
	isInteger := N(1)/2 == 0
	switch {
	case isInteger && n < 0:
		full = strconv.FormatInt(int64(n), 10)
	case isInteger:
		full = strconv.FormatUint(uint64(n), 10)
	case math.IsNaN(v):
	case math.IsInf(v, 1):
		full = "∞"
	case math.IsInf(v, -1):
		full = "-∞"
	case v == math.Trunc(v) && math.Abs(v) < 1e15:
		full = strconv.FormatInt(int64(v), 10)
	case math.Abs(v) >= 100 && math.Abs(v) < 1e6:
		short, full = fmt.Sprintf("%.0f", v), fmt.Sprintf("%.7g", v)
	default:
		short, full = fmt.Sprintf("%.3g", v), fmt.Sprintf("%.7g", v)
	}
	if short == "" {
		short = full
	}
	return trueMinus(short), trueMinus(full)
}

func trueMinus(number string) string {
	if size, negative := strings.CutPrefix(number, "-"); negative {
		return "−" + size
	}
	return number
}
