// Package text is what every reader of users' files needs: it turns bytes into
// text, reports a fault with its file and line, and words counts for messages.
//
// Text is UTF-8, or UTF-16 with a byte order mark. Nothing in the bytes of any other
// encoding says which it is, so those are refused.
package text

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decoder returns a reader of in that drops a byte order mark, and turns UTF-16
// into UTF-8. Other bytes pass through, for [Check] to find.
func Decoder(in io.Reader) io.Reader {
	return transform.NewReader(in, unicode.BOMOverride(transform.Nop))
}

// Decode returns a whole file as UTF-8. If it is not text, the error is an [*Error].
func Decode(name string, data []byte) ([]byte, error) {
	data, err := io.ReadAll(Decoder(bytes.NewReader(data)))
	if err != nil {
		return nil, err
	}
	if fault := Check(data); fault != nil {
		fault.File = name
		return nil, fault
	}
	return data, nil
}

// Check returns the first place where data is not UTF-8 text, or nil. A zero byte is not text.
func Check(data []byte) *Error {
	for at := 0; at < len(data); {
		r, size := utf8.DecodeRune(data[at:])
		if r == 0 || r == utf8.RuneError && size == 1 {
			msg := fmt.Sprintf("found the byte 0x%02X, expected plain text in UTF-8; save it as UTF-8", data[at])
			return &Error{Line: 1 + countLineEnds(data[:at]), Msg: msg}
		}
		at += size
	}
	return nil
}

func countLineEnds(data []byte) int {
	return bytes.Count(data, []byte("\n")) + bytes.Count(data, []byte("\r")) - bytes.Count(data, []byte("\r\n"))
}

// UnixLines returns s with every line ending in "\n", as an editor would give it back.
func UnixLines(s string) string { return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(s) }
