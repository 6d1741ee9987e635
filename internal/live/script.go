package live

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"unicode/utf16"
)

// A piece is some of the bytes of a file.
type piece struct {
	name   string
	offset int
	data   []byte
}

// script returns a classic script that hands some pieces to internal/web/live/run/load.js.
// A page at file:// may not fetch its neighbours, but it may run them.
//
// The script is in UTF-16, with 15 bits of data in each character of a string. That adds
// 7% to the size, where base 64 would add 33%, and take a site over its limit. Browsers
// obey the byte order mark, whatever character set a server names.
func script(pieces []piece) []byte {
	out := appendText(nil, "\ufeffdocument.currentScript.gridbookPieces = [\n")
	for _, p := range pieces {
		name, _ := json.Marshal(p.name) // Strings always encode.
		out = appendText(out, fmt.Sprintf(`{name: %s, offset: %d, size: %d, text: "`, name, p.offset, len(p.data)))
		out = appendBase32768(out, p.data)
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

// firstDigit starts a range of 32768 characters, none of which a string must escape.
const firstDigit = 0x4000

// appendBase32768 appends data as characters of 15 bits each, lowest bit first.
func appendBase32768(out, data []byte) []byte {
	var bits, count uint32
	for _, b := range data {
		bits |= uint32(b) << count
		if count += 8; count >= 15 {
			out = binary.LittleEndian.AppendUint16(out, uint16(firstDigit+bits&0x7fff))
			bits, count = bits>>15, count-15
		}
	}
	if count > 0 {
		out = binary.LittleEndian.AppendUint16(out, uint16(firstDigit+bits))
	}
	return out
}
