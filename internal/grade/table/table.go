// Package table reads CSV files as spreadsheets save them and as people type
// them, and writes CSV that spreadsheets open as it is meant.
package table

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"gridbook/internal/lazy"
	"gridbook/internal/text"
)

// MaxSize is the most bytes that a table may have.
const MaxSize = 32 << 20

// A Table is the rows of a file that are not blank.
type Table struct {
	Path  string
	Comma rune
	Rows  []Row
}

// A Row is a record, with the line of the file on which it starts.
type Row struct {
	Line   int
	Fields []string
}

// Get returns a field without the space around it, or "" if there is no such field.
func (r Row) Get(column int) string {
	if column < 0 || column >= len(r.Fields) {
		return ""
	}
	return strings.TrimSpace(r.Fields[column])
}

// Column returns the first field of a header that is one of the names, in any case, or -1.
func (r Row) Column(names ...string) int {
	return slices.IndexFunc(r.Fields, func(field string) bool {
		words := strings.Fields(strings.ReplaceAll(strings.ToLower(field), "_", " "))
		return slices.Contains(names, strings.Join(words, " "))
	})
}

// separatorLine is how a file tells Excel its separator.
var separatorLine = lazy.Regexp(`(?i)^"?sep=.*`)

// Parse reads a table whose header is the first row for which isHeader holds. It is
// given that row and all below it, with commas, semicolons and tabs as the separator in turn.
// Rows above the header, such as a title, are dropped. With no such row, the table is nil.
func Parse(path string, data []byte, isHeader func(rows []Row) bool) (*Table, error) {
	const maxTitleRows = 20
	source, err := decode(path, data)
	if err != nil {
		return nil, err
	}
	for _, comma := range ",;\t" {
		t, err := split(path, source, comma)
		for i := range min(len(t.Rows), maxTitleRows) {
			if isHeader(t.Rows[i:]) {
				t.Rows = t.Rows[i:]
				return t, err
			}
		}
	}
	return nil, nil
}

// ParseRows reads a table that has no header.
// Its separator is the tab if it has one, or else the semicolon, or the comma.
func ParseRows(path string, data []byte) (*Table, error) {
	source, err := decode(path, data)
	if err != nil {
		return nil, err
	}
	for _, comma := range "\t;" {
		if strings.ContainsRune(source, comma) {
			return split(path, source, comma)
		}
	}
	return split(path, source, ',')
}

func decode(path string, data []byte) (string, error) {
	if len(data) > MaxSize {
		return "", &text.Error{File: path, Line: 1, Msg: fmt.Sprintf("found over %d MB, expected less", MaxSize>>20)}
	}
	data, err := text.Decode(path, data)
	source := strings.ReplaceAll(text.UnixLines(string(data)), "\ufeff", "")
	return separatorLine().ReplaceAllString(source, ""), err
}

// split returns a table, and an error too if a quoted field does not end as it should.
// A quotation mark inside a field that does not start with one is text.
func split(path, source string, comma rune) (t *Table, fault error) {
	t = &Table{Path: path, Comma: comma}
	reader := func(lenient bool) *csv.Reader {
		r := csv.NewReader(strings.NewReader(source))
		r.Comma, r.FieldsPerRecord, r.LazyQuotes, r.TrimLeadingSpace = comma, -1, lenient, comma != '\t'
		return r
	}
	for strict := reader(false); fault == nil; {
		_, err := strict.Read()
		if bad, ok := errors.AsType[*csv.ParseError](err); ok && errors.Is(bad.Err, csv.ErrQuote) {
			fault = t.Errorf(bad.StartLine, "found a quotation mark that is never closed, or text after one; "+
				"inside a quoted field, write it twice")
		} else if errors.Is(err, io.EOF) {
			break
		}
	}
	for r := reader(true); ; {
		fields, err := r.Read()
		if err != nil {
			return t, fault // a lenient reader fails only at the end
		}
		if line, _ := r.FieldPos(0); strings.TrimSpace(strings.Join(fields, "")) != "" {
			t.Rows = append(t.Rows, Row{line, fields})
		}
	}
}

// Errorf returns an error for a line of the table's file.
func (t *Table) Errorf(line int, format string, args ...any) error {
	return &text.Error{File: t.Path, Line: line, Msg: fmt.Sprintf(format, args...)}
}

// Bytes returns the table as a file.
func (t *Table) Bytes() []byte {
	var rows [][]string
	for _, row := range t.Rows {
		rows = append(rows, row.Fields)
	}
	return Format(rows, t.Comma)
}

// Format returns rows as CSV with a byte order mark, without which Excel misreads accents.
func Format(rows [][]string, comma rune) []byte {
	b := bytes.NewBufferString("\ufeff")
	w := csv.NewWriter(b)
	w.Comma, w.UseCRLF = comma, true
	_ = w.WriteAll(rows) // a buffer takes all
	return b.Bytes()
}

// AsText keeps a spreadsheet from taking text for a formula. Where the separator
// is a semicolon or a tab, a spreadsheet begins a new cell after each.
func AsText(s string) string {
	var b strings.Builder
	begins := true
	for _, r := range s {
		if begins && strings.ContainsRune("=+-@", r) {
			b.WriteByte('\'')
		}
		b.WriteRune(r)
		begins = strings.ContainsRune(";\t\r\n", r) || begins && strings.ContainsRune(` "`, r)
	}
	return b.String()
}

// Number writes points, without the error that comes of adding tenths.
func Number(points float64) string {
	return strconv.FormatFloat(math.Round(points*1e6)/1e6, 'f', -1, 64)
}

var decimal = lazy.Regexp(`^[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d\d?)?$`)

// ParseNumber reads a number with a decimal point or a decimal comma.
func ParseNumber(field string) (n float64, ok bool) {
	n, err := strconv.ParseFloat(strings.Replace(field, ",", ".", 1), 64)
	return n, err == nil && decimal().MatchString(field)
}
