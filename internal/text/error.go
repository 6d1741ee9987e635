package text

import (
	"fmt"
	"strconv"
	"unicode/utf8"
)

// An Error is a fault in a user's file. Msg says what was found and what was
// expected.
type Error struct {
	File string // empty for text that has no name, such as a string in a cell
	Line int    // counted from 1
	Msg  string
}

// Error returns "FILE:LINE: message", or "line LINE: message" for unnamed text.
func (e *Error) Error() string {
	if e.File == "" {
		return fmt.Sprintf("line %d: %s", e.Line, e.Msg)
	}
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Msg)
}

// Quote returns a user's text in quotes for a message, shortened if it is long.
func Quote[T string | []byte](s T) string {
	n := 0
	for i := range string(s[:min(len(s), 32*utf8.UTFMax)]) {
		if n++; n > 30 {
			return strconv.Quote(string(s[:i]) + "…")
		}
	}
	return strconv.Quote(string(s))
}
