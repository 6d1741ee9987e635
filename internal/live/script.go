package live

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"slices"
	"unicode/utf16"
)

// A piece is some of the bytes of a file.
type piece struct {
	name   string
	offset int
	data   []byte
}

// script returns a classic script that hands some pieces to internal/live/web/run/load.js.
// A page at file:// may not fetch its neighbours, but it may run them.
//
// The script is in UTF-16, with two bytes of data in each character of a string. That adds
// 3% to the size, where base 64 would add 33%, and take a site over its limit. Browsers
// obey the byte order mark, whatever character set a server names.
func script(pieces []piece) []byte {
	out := appendText(nil, "\ufeffdocument.currentScript.gridbookPieces = [\n")
	for _, p := range pieces {
		name, _ := json.Marshal(p.name) // Strings always encode.
		out = appendText(out, fmt.Sprintf(`{name: %s, offset: %d, size: %d, text: "`, name, p.offset, len(p.data)))
		out = appendData(out, p.data)
		out = appendText(out, "\"},\n")
	}
	return appendText(out, "];\n")
}

func appendText(out []byte, text string) []byte {
	for _, unit := range utf16.Encode([]rune(text)) {
		out = binary.LittleEndian.AppendUint16(out, unit)
	}
	return out
}

// A character that a string cannot hold is written as escape, and then itself with one bit flipped.
const (
	escape     = 0xe000
	flippedBit = 0x4000
)

// appendData appends data as the characters of a string, with a zero after an odd last byte.
func appendData(out, data []byte) []byte {
	for pair := range slices.Chunk(data, 2) {
		unit := rune(pair[0])
		if len(pair) == 2 {
			unit |= rune(pair[1]) << 8
		}
		if utf16.IsSurrogate(unit) || unit == escape || unit == '"' || unit == '\\' || unit == '\n' || unit == '\r' {
			out, unit = binary.LittleEndian.AppendUint16(out, escape), unit^flippedBit
		}
		out = binary.LittleEndian.AppendUint16(out, uint16(unit))
	}
	return out
}
