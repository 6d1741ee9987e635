package scan

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"unicode/utf8"

	"gridbook/internal/text"
)

// bufferSize bounds the memory that reading takes, however long a line is.
const bufferSize = 64 << 10

// A piece is a line of clean UTF-8, or a part of one that is longer than the
// buffer. Its text is valid until the next piece is read.
type piece struct {
	text  []byte
	more  bool // the line goes on in the next piece
	cut   bool // and so does its last field
	plain bool // it needed no cleaning, so it is ASCII
}

// A lineSource splits a text into pieces.
type lineSource struct {
	in      io.Reader
	err     error  // what ended in
	buf     []byte // storage for raw
	raw     []byte // read, and not yet split
	afterCR bool   // a line feed would belong to the last line's end
	scratch []byte // storage for cleaned
	cleaned piece  // the rest of a cleaned line that held Unicode line ends
	pending bool   // cleaned is not empty
}

// next returns the next piece, or io.EOF. A fault in the text is an *text.Error
// that lacks its file and line.
func (s *lineSource) next() (piece, error) {
	if s.buf == nil {
		s.buf = make([]byte, bufferSize)
		s.in = text.Decoder(bufio.NewReaderSize(s.in, bufferSize))
	}
	if !s.pending {
		p, err := s.split()
		if p.plain || err != nil {
			return p, err
		}
		if p.text, err = clean(s.scratch, p.text); err != nil {
			return piece{}, err
		}
		s.cleaned, s.scratch = p, p.text
	}
	line, rest, found := bytes.Cut(s.cleaned.text, []byte{'\n'})
	if s.pending = found; !found {
		return s.cleaned, nil
	}
	s.cleaned.text = rest
	return piece{text: line}, nil
}

// split takes the next piece from the raw bytes.
func (s *lineSource) split() (p piece, err error) {
	p.plain = true
	for i := 0; ; {
		if s.afterCR && len(s.raw) > 0 {
			s.afterCR = false
			s.raw = bytes.TrimPrefix(s.raw, []byte{'\n'})
		}
		for i += plainPrefix(s.raw[i:]); i < len(s.raw); i += 1 + plainPrefix(s.raw[i+1:]) {
			switch s.raw[i] {
			case '\n', '\r':
				s.afterCR = s.raw[i] == '\r'
				p.text, s.raw = s.raw[:i], s.raw[i+1:]
				return p, nil
			case '\t':
			default:
				p.plain = false
			}
		}
		switch {
		case len(s.raw) == len(s.buf):
			p.text, p.cut = cutLongLine(s.raw)
			p.more = true
			s.raw = s.raw[len(p.text):]
			return p, nil
		case s.err == nil:
			s.fill()
		case errors.Is(s.err, io.EOF) && len(s.raw) > 0:
			p.text, s.raw = s.raw, nil
			return p, nil
		default:
			return p, s.err
		}
	}
}

// fill reads once, so that a line typed at a terminal is answered at once.
func (s *lineSource) fill() {
	kept := copy(s.buf, s.raw)
	n, err := s.in.Read(s.buf[kept:])
	s.raw, s.err = s.buf[:kept+n], err
}

// cutLongLine returns the start of a line that fills the buffer: up to its
// last separator or, when it is all one field, its last whole character.
func cutLongLine(raw []byte) (start []byte, inField bool) {
	whole := len(raw) - 1
	for whole > len(raw)-utf8.UTFMax && !utf8.RuneStart(raw[whole]) {
		whole--
	}
	for end := whole; end > 0; {
		if c := raw[end-1]; ' ' < c && c <= '~' && !separator[c] {
			end--
			continue
		}
		r, size := utf8.DecodeLastRune(raw[:end])
		if isSpace(r) || isComma(r) {
			return raw[:end], false
		}
		end -= size
	}
	return raw[:whole], true
}

// plainPrefix counts the leading bytes of b that are printable ASCII, other
// than a double quote. Large boards are nothing else, so it takes eight at a time.
func plainPrefix(b []byte) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	i := 0
	for ; i+8 <= len(b); i += 8 {
		w := binary.LittleEndian.Uint64(b[i:])
		if (w|(w+ones)|(w-' '*ones)|((w^'"'*ones)-ones))&highs != 0 {
			break
		}
	}
	for i < len(b) && ' ' <= b[i] && b[i] <= '~' && b[i] != '"' {
		i++
	}
	return i
}
