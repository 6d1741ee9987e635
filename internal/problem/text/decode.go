package text

import (
	"bytes"
	"errors"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	utf16 "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

const mixedEncodings = "found both UTF-8 and another encoding in one file, expected one; " +
	"check this line and save as UTF-8"

// Decode returns a whole file as UTF-8 with no byte-order mark. It takes the
// encodings that a [Reader] takes, and changes nothing else.
func Decode(name string, data []byte) ([]byte, error) {
	in, err := decode(bytes.NewReader(data))
	if err == nil {
		data, err = io.ReadAll(in)
	}
	if fault, ok := errors.AsType[*Error](err); ok {
		fault.File, fault.Line = name, 1
	}
	if err != nil {
		return nil, err
	}
	if utf8.Valid(data) {
		return bytes.TrimPrefix(data, []byte("\ufeff")), nil
	}
	var sawUTF8, sawWindows bool
	for i, line := range bytes.Split(data, []byte{'\n'}) {
		valid := utf8.Valid(line)
		sawWindows = sawWindows || !valid
		sawUTF8 = sawUTF8 || valid && utf8.RuneCount(line) < len(line)
		if sawUTF8 && sawWindows {
			return nil, &Error{File: name, Line: i + 1, Msg: mixedEncodings}
		}
	}
	return charmap.Windows1252.NewDecoder().Bytes(data)
}

// decode turns UTF-16 and UTF-32, known by a byte-order mark or by their zero
// bytes, into UTF-8. It passes other input through.
func decode(in io.Reader) (io.Reader, error) {
	var start [4]byte
	n, err := io.ReadFull(in, start[:])
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		in = bytes.NewReader(start[:n])
	} else if in = io.MultiReader(bytes.NewReader(start[:n]), in); err != nil {
		return nil, err
	}
	var wide encoding.Encoding
	switch s := string(start[:]); {
	case s == "PK\x03\x04", s == "\xd0\xcf\x11\xe0":
		return nil, &Error{Msg: "found a workbook, a document or an archive, expected plain text; " +
			"save it as text or CSV"}
	case s == "\xff\xfe\x00\x00" && n == 4:
		wide = utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case s == "\x00\x00\xfe\xff":
		wide = utf32.UTF32(utf32.BigEndian, utf32.UseBOM)
	case s[:2] == "\xff\xfe", n == 4 && s[0] != 0 && s[1] == 0 && s[2] != 0 && s[3] == 0:
		wide = utf16.UTF16(utf16.LittleEndian, utf16.UseBOM)
	case s[:2] == "\xfe\xff", n == 4 && s[0] == 0 && s[1] != 0 && s[2] == 0 && s[3] != 0:
		wide = utf16.UTF16(utf16.BigEndian, utf16.UseBOM)
	default:
		return in, nil
	}
	return wide.NewDecoder().Reader(in), nil
}
