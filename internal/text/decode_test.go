package text_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"gridbook/internal/text"
)

func TestDecode(t *testing.T) {
	const want = "one\r\ntwo\rţăc\n"
	for name, c := range map[string]struct {
		encoding.Encoding
		refusal string
	}{
		"UTF-8":             {unicode.UTF8, ""},
		"UTF-8 with a mark": {unicode.UTF8BOM, ""},
		"UTF-16LE":          {unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), ""},
		"UTF-16BE":          {unicode.UTF16(unicode.BigEndian, unicode.UseBOM), ""},
		"UTF-16, no mark":   {unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), "f:1: found the byte 0x00"},
		"UTF-32":            {utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), "f:1: found the byte 0x00"},
		"Windows-1250":      {charmap.Windows1250, "f:3: found the byte 0xFE"},
	} {
		file, err := c.NewEncoder().Bytes([]byte(want))
		if err != nil {
			t.Fatal(err)
		}
		switch got, err := text.Decode("f", file); {
		case c.refusal == "" && (err != nil || string(got) != want):
			t.Errorf("%s: got %q, %v", name, got, err)
		case c.refusal == "":
		case err == nil, !strings.HasPrefix(err.Error(), c.refusal), !strings.HasSuffix(err.Error(), "as UTF-8"):
			t.Errorf("%s: got %q, %v; want %q", name, got, err, c.refusal)
		}
	}
}
