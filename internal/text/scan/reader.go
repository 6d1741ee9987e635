// Package scan reads puzzles as people really type and save them.
//
// The text is a series of fields. White space, commas and semicolons separate
// them, in any number. Only a row of a grid cares about line ends, and it cannot
// span one. A [Reader] accepts what package text decodes; any line ends; end-of-file
// marks; a spreadsheet's quotes; titles above a header; and comments that start
// with "//" or "# ". It returns UTF-8 in NFC. What it cannot read with certainty
// is a [text.Error] that names the line.
//
// It streams: beyond what it returns, it holds only small buffers.
package scan

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"unicode"
	"unicode/utf8"

	"gridbook/internal/text"
)

var separator = [256]bool{' ': true, '\t': true, ',': true, ';': true}

// A Reader reads the fields of one text. Its first read error is final.
type Reader struct {
	name string
	src  lineSource
	err  error // io.EOF, or why the text cannot be read

	rest     piece // what is unread of the current piece
	line     int   // the number of the current line
	midLine  bool  // a field of the current line has been read
	lastLine int   // the line of the last field read
	headers  int   // how many have been read
}

// NewReader returns a Reader of in. Its errors call the text name, which may be empty.
func NewReader(name string, in io.Reader) *Reader {
	return &Reader{name: name, src: lineSource{in: in}}
}

// Line returns the line of the last field read, counted from 1.
func (r *Reader) Line() int { return max(r.lastLine, 1) }

// Err returns why the text could not be read to its end, if so.
func (r *Reader) Err() error {
	if errors.Is(r.err, io.EOF) {
		return nil
	}
	return r.err
}

// Errorf returns an [*text.Error] on the line of the last field read. If reading
// itself failed, that is the true cause, and Errorf returns it instead.
func (r *Reader) Errorf(format string, args ...any) error {
	return r.ErrorAt(r.Line(), format, args...)
}

// ErrorAt is like [Reader.Errorf], for a given line.
func (r *Reader) ErrorAt(line int, format string, args ...any) error {
	if err := r.Err(); err != nil {
		return err
	}
	return &text.Error{File: r.name, Line: line, Msg: fmt.Sprintf(format, args...)}
}

// More skips comments and reports whether a field follows. If not, check [Reader.Err].
func (r *Reader) More() bool {
	for r.seek() {
		if !isComment(r.rest.text) {
			return true
		}
		r.skipLine()
	}
	return false
}

// Peek returns the next field without reading it, or "" at the end.
func (r *Reader) Peek() string {
	if !r.seek() {
		return ""
	}
	field, _ := cutField(r.rest.text)
	return string(field)
}

// Word reads the next field, even one that looks like a comment. At the end it returns io.EOF.
func (r *Reader) Word() (string, error) {
	if !r.seek() {
		return "", r.err
	}
	field, cut := r.field()
	if cut {
		return "", r.Errorf("found %s, over %d bytes long, expected a word", text.Quote(field), bufferSize/2)
	}
	return string(field), nil
}

// Fields reads what is left of the current line or, if that is nothing, the
// next line that has any fields. At the end it returns io.EOF.
func (r *Reader) Fields() ([]string, error) {
	if !r.More() {
		return nil, r.err
	}
	var fields []string
	for cut := false; r.seekInLine(); {
		joins := cut
		var field []byte
		if field, cut = r.field(); joins {
			fields[len(fields)-1] += string(field)
		} else {
			fields = append(fields, string(field))
		}
	}
	return fields, r.Err()
}

// End returns an error unless only comments are left. Its message is "found
// FIELD " and then why, such as "after the last case, expected the end of the file".
func (r *Reader) End(why string) error {
	if !r.More() {
		return r.Err()
	}
	field, _ := r.field()
	return r.Errorf("found %s %s", text.Quote(field), why)
}

// seek moves to the start of the next field, and reports whether there is one.
func (r *Reader) seek() bool {
	for !r.seekInLine() {
		if !r.load() {
			return false
		}
	}
	return true
}

// seekInLine is like seek, but stays on the current line.
func (r *Reader) seekInLine() bool {
	for {
		r.rest.text = trimSeparators(r.rest.text)
		if len(r.rest.text) > 0 {
			return true
		}
		if !r.rest.more || !r.load() {
			return false
		}
	}
}

// field reads the field that seek found. If cut, it is so long that the next field is more of it.
func (r *Reader) field() (field []byte, cut bool) {
	field, r.rest.text = cutField(r.rest.text)
	r.lastLine, r.midLine = r.line, true
	return field, r.rest.cut && len(r.rest.text) == 0
}

func (r *Reader) skipLine() {
	for r.rest.more && r.load() {
		r.rest.text = nil
	}
	r.rest.text = nil
}

// load replaces the current piece with the next.
func (r *Reader) load() bool {
	if r.err != nil {
		return false
	}
	if !r.rest.more {
		r.line++
		r.midLine = false
	}
	if r.rest, r.err = r.src.next(); r.err == nil {
		return true
	}
	if fault, ok := errors.AsType[*text.Error](r.err); ok {
		fault.File, fault.Line = r.name, r.line
	}
	return false
}

// isComment reports whether line starts with "//", with Markdown's code fence, or
// with a "#" that stands alone before prose. In a grid typed apart, cells follow a "#".
func isComment(line []byte) bool {
	switch line[0] {
	case '/':
		return bytes.HasPrefix(line, []byte("//"))
	case '`':
		return bytes.HasPrefix(line, []byte("```"))
	case '#':
		const lookAhead = 100 // A row may be megabytes long.
		return len(line) > 1 && separator[line[1]] && hasWordBeforeCell(line[1:min(len(line), lookAhead)])
	}
	return false
}

// hasWordBeforeCell reports whether a word comes before any field that starts with a dot or a hash.
func hasWordBeforeCell(line []byte) bool {
	for field, rest := cutField(line); len(field) > 0; field, rest = cutField(rest) {
		if field[0] == '.' || field[0] == '#' {
			return false
		}
		if utf8.RuneCount(field) > 1 && bytes.ContainsFunc(field, unicode.IsLetter) {
			return true
		}
	}
	return false
}

func trimSeparators(b []byte) []byte {
	for len(b) > 0 && separator[b[0]] {
		b = b[1:]
	}
	return b
}

// cutField splits b after its first field.
func cutField(b []byte) (field, rest []byte) {
	b = trimSeparators(b)
	const short = 32
	for i, c := range b[:min(len(b), short)] {
		if separator[c] {
			return b[:i], b[i:]
		}
	}
	// A long field is a row, where four vector searches beat one loop over bytes.
	field = b
	for _, c := range []byte(" \t,;") {
		if i := bytes.IndexByte(field, c); i >= 0 {
			field = field[:i]
		}
	}
	return field, b[len(field):]
}
