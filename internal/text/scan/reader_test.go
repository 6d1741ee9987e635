package scan

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"gridbook/internal/text"
)

// transcribe reads cases of "rows cols count", a grid and words, and returns them in one clean line.
func transcribe(in io.Reader) (string, error) {
	r := NewReader("f", in)
	var out []string
	for first := true; first || r.More(); first = false {
		h, err := r.Header("rows", "columns", "words")
		if err != nil {
			return "", err
		}
		if min(h[0], h[1], h[2]) < 0 || h[1] == 0 {
			return "", r.Errorf("bad size")
		}
		out = append(out, fmt.Sprint(h))
		for i := range h[0] {
			row, err := r.Row(nil, i, h[0], h[1])
			if err != nil {
				return "", err
			}
			out = append(out, string(row))
		}
		for range h[2] {
			word, err := r.Word()
			if errors.Is(err, io.EOF) {
				err = r.Errorf("too few words")
			}
			if err != nil {
				return "", err
			}
			out = append(out, word)
		}
	}
	return strings.Join(out, " "), r.Err()
}

const (
	cleanFile = "2 3 3\n#..\n.#é\nclé œuf it\n"
	cleanRead = "[2 3 3] #.. .#é clé œuf it"
)

func encode(e encoding.Encoding) string {
	s, err := e.NewEncoder().String(cleanFile)
	if err != nil {
		panic(err)
	}
	return s
}

func lineEnds(end string) string { return strings.ReplaceAll(cleanFile, "\n", end) }

var encoded = map[string]string{
	"UTF-8":          cleanFile,
	"UTF-8 with BOM": "\ufeff" + cleanFile,
	"UTF-16LE":       encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
	"UTF-16BE":       encode(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
}

var retyped = map[string]string{
	"CRLF":                  lineEnds("\r\n"),
	"CR":                    lineEnds("\r"),
	"CR CR LF":              lineEnds("\r\r\n"),
	"next line":             lineEnds("\u0085"),
	"line separator":        lineEnds("\u2028"),
	"no last line end":      strings.TrimSpace(cleanFile),
	"blank lines":           "\n\n" + lineEnds("\n \t\n\f\n"),
	"indented":              "\t" + lineEnds("  \n    "),
	"Unicode spaces":        "2\u00a03\u30003\n\u2003#..\n.\u200b#é\u202f\nclé\u2009œuf\u00a0it\n",
	"decomposed":            strings.ReplaceAll(cleanFile, "é", "e\u0301"),
	"end-of-file mark":      cleanFile + "\x1a",
	"mark with no line end": strings.TrimSpace(cleanFile) + "\x1a\x1a",
	"one line":              lineEnds(" "),
	"one line, cells apart": "2 3 3 # . . . # é clé œuf it",
	"wrapped":               "2 3\n3\n#.. .#é clé\nœuf\nit",
	"cells apart":           "2 3 3\n# . .\n. # é\nclé œuf it\n",
	"CSV":                   "2,3,3,,\n#,.,.,,\n.,#,é,,\n,,,,\nclé,œuf,it,,\n",
	"CSV with a hint":       "sep=;\n2;3;3\n#;.;.\n.;#;é\nclé;œuf;it\n",
	"TSV":                   "2\t3\t3\n#\t.\t.\n.\t#\té\nclé\tœuf\tit\n",
	"quoted cells": `"2","3","3",""` + "\n" + `"#",".","."` + "\n" +
		`".","#","é"` + "\n" + `"clé","œuf","it"`,
	"quoted lines":            "\"2 3 3\"\n\"#..\"\n\".#é\"\n\"clé, œuf, it\"\n",
	"curly quotes":            "2 3 3\n#..\n.#é\n“clé”, “œuf”, “it”",
	"spreadsheet numbers":     "2.0,3.00,+3\n#..\n.#é\nclé œuf it\n",
	"East Asian keyboard":     "２　３　３\n＃．．\n．＃é\nclé，œuf、it\n",
	"title":                   "Mots croisés no. 7\n\n" + cleanFile,
	"title that has a number": "2024 finals, round 3\n" + cleanFile,
	"date":                    "2026-01-05\n5.1.2026\n" + cleanFile,
	"banner":                  "#######\n# a.in\n#######\n// two\n-- three\n" + cleanFile,
	"copied from Markdown":    "```text\n" + cleanFile + "```\n",
	"size as a title":         "2 x 3\n" + cleanFile,
	"column names":            "rows,columns,words\n" + cleanFile,
	"comments": "2 3 3 # a header\n// rows\n# . . // top\n# the last row\n.#é\nclé œuf it // words\n" +
		"# the end\n",
	"title longer than buffer": strings.Repeat("title ", bufferSize) + "\n" + cleanFile,
}

func TestSameAsACleanFile(t *testing.T) {
	for _, files := range []map[string]string{encoded, retyped} {
		for name, file := range files {
			for _, in := range []io.Reader{strings.NewReader(file), iotest.OneByteReader(strings.NewReader(file)),
				iotest.DataErrReader(strings.NewReader(file))} {
				if got, err := transcribe(in); got != cleanRead || err != nil {
					t.Errorf("%s, from a %T: got %q, %v", name, in, got, err)
				}
			}
		}
	}
}

func TestReads(t *testing.T) {
	for in, want := range map[string]string{
		"1 4 0\n….\n":                          "[1 4 0] ....",
		"0 1 4\n</script><b> a\"b \"x __f__x":  `[0 1 4] </script><b> a"b "x __f__x`,
		"2 1 1\n.\n#\nab":                      "[2 1 1] . # ab",
		"0 1 1 a\nPuzzle 2\n0 1 1 b":           "[0 1 1] a [0 1 1] b",
		"0 1 1 a\n\nHard:\n## it\n0 1 1 b":     "[0 1 1] a [0 1 1] b",
		"\ufeff0 1 1 a\n\x1a\ufeff0 1 1 b\x1a": "[0 1 1] a [0 1 1] b",
	} {
		if got, err := transcribe(strings.NewReader(in)); got != want || err != nil {
			t.Errorf("%q: got %q, %v; want %q", in, got, err, want)
		}
	}
}

var refused = []struct {
	in   string
	line int
	want string
}{
	{"", 1, "no header"},
	{"only a title\n", 1, "expected a header with rows, columns and words"},
	{"title\n#..\n.#.\n1 2 3\n", 2, `found "#..", expected a header`},
	{"2x3x3\n#..\n", 1, `found "2x3x3"`},
	{"\r\n\r\n2.5 3 3\r\n", 3, `found "2.5 3 3"`},
	{"2 3\n#..\n", 2, `found "#..", expected words, a whole number`},
	{"1\n5.000 1", 2, "whole number"},
	{"1 99999999999999999999999 1", 1, "far past the limit"},
	{"2 3 0\r...\r.#\r", 3, `found 2 cells in row 2 (".#"), expected 3`},
	{"2 3 0\n...\n.#..\n", 3, "found 4 cells in row 2"},
	{"2 3 0\n..\n....\n", 2, "found 2 cells in row 1"},
	{"2 3 0\n. . . . . .\n", 2, "found 6 cells in row 1"},
	{"3 1 0\n. . .\n", 2, "rows first"},
	{"3 2 0\n...\n...\n", 2, "rows first"},
	{"1 3 0\n#,,#\n", 2, `write an empty cell as "."`},
	{"2 3 0\n...\n4\n", 3, "only 1 row?"},
	{"2 3 0\n...\n\n", 2, "end of the file after 1 row, expected 2"},
	{"0 1 1 a\nextra words\n0 1 1 b", 2, `found "extra words" after the end of a case`},
	{"0 1 1 a extra 1\n0 1 1 b", 1, "too low"},
	{"0 1 2\né\n\xe9\n", 3, "save it as UTF-8"},
	{"0 1 1\r\n\xfe\xe3c\r\n", 2, "found the byte 0xFE"},
	{"0\x00 \x001\x00", 1, "save it as UTF-8"},
	{"0 1 1\nab\ufffd\n", 2, "damaged character"},
	{"title\n\x00\x01", 2, "0x00"},
	{"PK\x03\x04....", 1, "expected plain text"},
	{"0 1 1\n" + strings.Repeat("a", 2*bufferSize), 2, "expected a word"},
}

func TestRefusals(t *testing.T) {
	for _, c := range refused {
		_, err := transcribe(strings.NewReader(c.in))
		fault, ok := errors.AsType[*text.Error](err)
		if !ok || fault.File != "f" || fault.Line != c.line || !strings.Contains(fault.Msg, c.want) ||
			len(fault.Msg) > 250 {
			t.Errorf("%.40q: got %v, want line %d and %q", c.in, err, c.line, c.want)
		}
	}
}

func TestLinesLongerThanTheBuffer(t *testing.T) {
	for _, sep := range []string{" ", ",", "\u00a0", "\u2028", "、", "\r\n"} {
		const n = bufferSize / 2
		got, err := transcribe(strings.NewReader(fmt.Sprintf("0 1 %d\n%s", n, strings.Repeat("éa"+sep, n))))
		if want := fmt.Sprintf("[0 1 %d]%s", n, strings.Repeat(" éa", n)); got != want || err != nil {
			t.Errorf("words parted by %q: got %.40q, %v", sep, got, err)
		}
	}
	for _, cell := range []string{".", "€", ". ", "é,"} {
		n := bufferSize / len(cell)
		for cols := n - 1; cols <= n+2; cols++ {
			row := strings.Repeat(cell, cols)
			got, err := transcribe(strings.NewReader(fmt.Sprintf("2 %d 0\n%s\n%[2]s", cols, row)))
			if want := fmt.Sprintf("[2 %d 0] %s %[2]s",
				cols, strings.Repeat(strings.Trim(cell, " ,"), cols)); got != want || err != nil {
				t.Errorf("%d cells of %q: got %.40q, %v", cols, cell, got, err)
			}
			if _, err := transcribe(strings.NewReader(fmt.Sprintf("1 %d 1\n%s\n", cols-1, row))); err == nil {
				t.Errorf("%d cells of %q were read as one fewer", cols, cell)
			}
		}
	}
}

// endless repeats its text for ever.
type endless string

func (e endless) Read(p []byte) (int, error) {
	return copy(p, strings.Repeat(string(e), len(p)/len(e))), nil
}

func TestEndlessInputIsRefused(t *testing.T) {
	for _, c := range [][2]string{{"", "y\n"}, {"", "\x00"}, {"", "7"}, {"", "y"}, {"1 5 0\n", "."},
		{"1 5 0\n", ". "}} {
		if _, err := transcribe(io.MultiReader(strings.NewReader(c[0]), endless(c[1]))); err == nil {
			t.Errorf("%q and then %q for ever: no error", c[0], c[1])
		}
	}
}

func TestReadErrorIsNotBlamedOnTheText(t *testing.T) {
	broken := errors.New("broken")
	for i := range len(cleanFile) {
		if _, err := transcribe(io.MultiReader(strings.NewReader(cleanFile[:i]), iotest.ErrReader(broken))); !errors.Is(err,
			broken) {
			t.Errorf("after %d bytes: got %v", i, err)
		}
	}
}

func TestPlainPrefix(t *testing.T) {
	for c := range 256 {
		for at := range 17 {
			b := bytes.Repeat([]byte("~ "), 9)
			b[at] = byte(c)
			want := len(b)
			if c < ' ' || c > '~' || c == '"' {
				want = at
			}
			if got := plainPrefix(b); got != want {
				t.Fatalf("%q: got %d, want %d", b, got, want)
			}
		}
	}
}

func TestGrowFollowsTheData(t *testing.T) {
	for _, promised := range []int{1, 7, 8, 63, 64, 65, 1000, 99_999} {
		for _, step := range []int{1, 3, 100} {
			var s []byte
			for len(s) < promised {
				more := slices.Repeat([]byte{1}, min(step, promised-len(s)))
				if s = append(grow(s, len(more), promised), more...); cap(s) >= 8*len(s) {
					t.Fatalf("room for %d with only %d of %d read", cap(s), len(s), promised)
				}
			}
			if cap(s) != promised || bytes.Count(s, []byte{1}) != promised {
				t.Errorf("ended with room for %d, want %d", cap(s), promised)
			}
		}
	}
}

// FuzzReader checks that the result does not depend on how the bytes arrive,
// and is either valid UTF-8 or an error with a line.
func FuzzReader(f *testing.F) {
	for _, files := range []map[string]string{encoded, retyped} {
		for _, file := range files {
			f.Add(file[:min(len(file), 200)])
		}
	}
	for _, c := range refused {
		f.Add(c.in[:min(len(c.in), 200)])
	}
	f.Fuzz(func(t *testing.T, in string) {
		got, err := transcribe(strings.NewReader(in))
		slow, slowErr := transcribe(iotest.OneByteReader(strings.NewReader(in)))
		if got != slow || fmt.Sprint(err) != fmt.Sprint(slowErr) {
			t.Errorf("at once: %q, %v; byte by byte: %q, %v", got, err, slow, slowErr)
		}
		if fault, ok := errors.AsType[*text.Error](err); err != nil && (!ok || fault.Line < 1 || fault.Line > len(in)+1) {
			t.Errorf("got the error %#v", err)
		}
		if !utf8.ValidString(got) {
			t.Errorf("got %q, which is not UTF-8", got)
		}
	})
}
