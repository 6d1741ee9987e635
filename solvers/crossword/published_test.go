package crossword_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/tools/txtar"

	"gridbook/internal/dev/testenv"
	"gridbook/solvers/crossword"
)

// outcome returns the puzzles of a file with their notes, or the error.
func outcome(in io.Reader) string {
	puzzles, err := crossword.Read("in", in)
	if err != nil {
		return err.Error()
	}
	var s string
	for _, p := range puzzles {
		s += p.String() + strings.Join(p.Notes(), "\n")
	}
	return strings.TrimSpace(s)
}

func publishedCases(t testing.TB) []txtar.File {
	archive, err := txtar.ParseFile("testdata/published.txtar")
	if err != nil {
		t.Fatal(err)
	}
	return archive.Files
}

// publishedFiles returns a file of each format, and some that are wrong.
func publishedFiles(t testing.TB) []string {
	files := []string{string(ringPuz(0, rebusSections))}
	for pair := range slices.Chunk(publishedCases(t), 2) {
		files = append(files, string(pair[0].Data))
	}
	return files
}

func TestPublishedText(t *testing.T) {
	for pair := range slices.Chunk(publishedCases(t), 2) {
		file, want := string(pair[0].Data), strings.TrimSpace(string(pair[1].Data))
		wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(file)
		for form, in := range map[string]io.Reader{
			"as it is":         strings.NewReader(file),
			"from Notepad":     strings.NewReader("\ufeff" + strings.ReplaceAll(file, "\n", "\r\n")),
			"in UTF-16":        strings.NewReader(wide),
			"a byte at a time": iotest.OneByteReader(strings.NewReader(file)),
		} {
			if got := outcome(in); got != want {
				t.Errorf("%s, %s:\n got %s\nwant %s", pair[0].Name, form, got, want)
			}
		}
	}
}

const rebusSections = "GRBS\x09\x00..\x00\x00\x02\x00\x00\x00\x00\x00\x00\x00" + "RTBL\x07\x00.. 1:TEA;\x00"

// ringPuz returns a .puz file with the checksums that the reader looks at.
func ringPuz(state byte, sections string) []byte {
	const solution = "CATO.EWIN"
	sum := func(data []byte) (sum uint16) {
		for _, b := range data {
			sum = (sum>>1 | sum<<15) + uint16(b)
		}
		return sum
	}
	header := make([]byte, 0x34)
	copy(header[2:], "ACROSS&DOWN")
	copy(header[0x2c:], []byte{3, 3, 4, 0, 1, 0, state, 0})
	binary.LittleEndian.PutUint16(header[0x0e:], sum(header[0x2c:]))
	header[0x11], header[0x15] = 'C'^byte(sum([]byte(solution))), 'T'^byte(sum([]byte(solution))>>8)
	return append(header, solution+"----.----"+"title\x00\x00\x00a\x00b\x00c\x00d\x00\x00"+sections...)
}

func TestPuz(t *testing.T) {
	const ring = "3 3 4\n...\n.#.\n...\nCAT COW TEN WIN"
	whole := ringPuz(0, "")
	for _, c := range []struct {
		file []byte
		want string
	}{
		{whole, ring},
		{slices.Concat([]byte("ring.puz\n"), whole, []byte("\r\n")), ring},
		{ringPuz(0, rebusSections),
			ring + "\na rebus cell counts as its first letter; this puzzle has 1, such as \"TEA\""},
		{ringPuz(4, ""), "in:1: Across Lite .puz file: its solution is locked"},
		{ringPuz(2, ""), "in:1: Across Lite .puz file: found no answers"},
		{bytes.Replace(whole, []byte("CAT"), []byte("CUT"), 1),
			"in:1: Across Lite .puz file: its solution does not match"},
		{whole[:60], "in:1: Across Lite .puz file: the file ends in the middle"},
	} {
		got := outcome(bytes.NewReader(c.file))
		if !strings.HasPrefix(got, c.want) || c.want == ring && got != ring {
			t.Errorf("got %s\nwant %s", got, c.want)
		}
	}
}

func TestPublicCrosswordFiles(t *testing.T) {
	dir := testenv.Shared(t, "crossword", "formats")
	for name, want := range map[string]string{
		"across_text_v1.txt": "15×15, 78 words", "alpha-bits.xd": "15×15, 88 words",
		"av110622.puz": "15×15, 78 words", "washpost.puz": "15×15, 78 words", "unicode.puz": "3×3, 6 words",
		"example.ipuz": "15×15, 78 words", "word-square.ipuz": "4×4, 8 words",
		"nyt_locked.puz": "is locked", "nyt_sun_rebus.puz": "is locked",
	} {
		file, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		p, err := crossword.Parse(string(file))
		if err == nil {
			_, err = crossword.Solve(p)
		}
		got := fmt.Sprint(err)
		if err == nil {
			rows, cols := p.Size()
			got = fmt.Sprintf("%d×%d, %d words", rows, cols, len(p.Words()))
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}
