package check

import (
	"strings"
	"testing"
)

func TestTextStaysText(t *testing.T) {
	const markup = "</span><b>"
	page := Verdict{Status: Failed, Message: markup, Facts: []Fact{{"board", markup}}}.HTML()
	if strings.Contains(page, "<b>") || strings.Count(page, "&lt;b&gt;") != 2 {
		t.Errorf("not escaped: %s", page)
	}
	if long := Clip("x" + strings.Repeat("é", 5000)); len(long) > 2010 || strings.ToValidUTF8(long, "") != long {
		t.Errorf("clipped badly, to %d bytes", len(long))
	}
}

func TestCaptureKeepsBothEnds(t *testing.T) {
	var c capture
	for _, b := range []byte("an earlier board" + NextBoard + "first\n") {
		c.write([]byte{b})
	}
	for range 100_000 {
		c.write([]byte("more and more\n"))
	}
	c.write([]byte("panic: at last\n\ngoroutine 7 [running]:\nmain.f.func1(0x1)\n\t/a/gridbook_cell_2.go:12 +0x1d\n"))
	f := c.fault(Exit{Code: 2}, false)
	if len(c.tail) > 2*maxTail || f.Kind != Crashed || len(f.Facts) != 2 ||
		f.Facts[0].Value != "at last (in f, line 12 of its cell)" ||
		!strings.HasPrefix(f.Facts[1].Value, "first\nmore") {
		t.Errorf("kept %d bytes, and got %.300v", len(c.tail), f)
	}
}

func TestSameBoard(t *testing.T) {
	if !SameBoard("&{1 0xc000012345}", "&{1 0xc0000abcde}") || SameBoard("[1]", "[2]") || SameBoard("", "") {
		t.Error("boards are told apart by more, or less, than their words")
	}
}
