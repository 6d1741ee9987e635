package grade

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"gridbook/internal/host/safefile"
	"gridbook/internal/text"
	"gridbook/internal/text/scan"
)

// The columns of the teacher's file. They are found by name, which is what lets
// the format grow; the first three are needed, and others are kept.
var pointsColumns = []string{"student", "question", "points", "comment", "out of", "answer"}

// A pointsFile is the teacher's points for written answers, and corrections.
// Marking only ever adds rows to it, and refreshes those that have no points yet.
type pointsFile struct {
	path    string
	read    []byte // the file as it was
	comma   rune
	header  []string
	rows    []*pointsRow
	changed bool

	mu    sync.Mutex
	byKey map[[2]string]*pointsRow
}

type pointsRow struct {
	line   int
	fields []string
	points float64
	given  bool // it has points
	used   bool
}

// pointsKey survives what a spreadsheet does to a name: it drops the zeros
// before a student's number, and may drop the quote before a formula.
func pointsKey(student, question string) [2]string {
	fold := func(s string) string {
		s = strings.ReplaceAll(norm.NFC.String(strings.TrimSpace(s)), "'", "")
		if scan.IsInt(s) {
			s = strings.TrimLeft(s, "0")
		}
		return strings.ToLower(s)
	}
	return [2]string{fold(student), fold(question)}
}

// readPoints reads the file as a spreadsheet saves it in any country. It need not exist.
func readPoints(path string) (*pointsFile, error) {
	p := &pointsFile{path: path, comma: ',', header: slices.Clone(pointsColumns), byKey: map[[2]string]*pointsRow{}}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		p.changed = true
		return p, nil
	} else if err != nil {
		return nil, err
	}
	p.read = data
	if data, err = text.Decode(path, data); err != nil {
		return nil, err
	}
	data = []byte(strings.NewReplacer("\ufeff", "", "\r\n", "\n", "\r", "\n").Replace(string(data)))
	if i := bytes.IndexAny(data, ",;\t"); i >= 0 {
		p.comma = rune(data[i])
	}
	r := csv.NewReader(bytes.NewReader(data))
	r.Comma, r.FieldsPerRecord = p.comma, -1
	for isHeader := true; ; {
		fields, err := r.Read()
		if errors.Is(err, io.EOF) {
			return p, nil
		} else if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			return nil, p.errorf(bad.StartLine, "%v", bad.Err)
		}
		line, _ := r.FieldPos(0)
		switch {
		case strings.TrimSpace(strings.Join(fields, "")) == "":
		case isHeader:
			isHeader, err = false, p.setHeader(fields, line)
		default:
			err = p.addRead(&pointsRow{line: line, fields: fields})
		}
		if err != nil {
			return nil, err
		}
	}
}

func (p *pointsFile) errorf(line int, format string, args ...any) error {
	return &text.Error{File: p.path, Line: line, Msg: fmt.Sprintf(format, args...)}
}

func (p *pointsFile) setHeader(fields []string, line int) error {
	p.header = fields
	for _, name := range pointsColumns[:3] {
		if p.column(name) < 0 {
			return p.errorf(line, "found no column %q, expected the header %s", name, strings.Join(pointsColumns, ","))
		}
	}
	return nil
}

func (p *pointsFile) column(name string) int {
	return slices.IndexFunc(p.header, func(h string) bool { return strings.EqualFold(strings.TrimSpace(h), name) })
}

func (p *pointsFile) get(row *pointsRow, column string) string {
	if i := p.column(column); i >= 0 && i < len(row.fields) {
		return strings.TrimSpace(row.fields[i])
	}
	return ""
}

func (p *pointsFile) set(row *pointsRow, column, value string) {
	if i := p.column(column); i >= 0 && p.get(row, column) != value {
		row.fields = append(row.fields, make([]string, max(len(p.header)-len(row.fields), 0))...)
		row.fields[i], p.changed = value, true
	}
}

func (p *pointsFile) addRead(row *pointsRow) error {
	if field := p.get(row, "points"); field != "" {
		points, err := strconv.ParseFloat(strings.Replace(field, ",", ".", 1), 64)
		if err != nil || math.IsNaN(points) || math.IsInf(points, 0) {
			return p.errorf(row.line, "found %s in the column points, expected a number or nothing", text.Quote(field))
		}
		row.points, row.given = points, true
	}
	key := pointsKey(p.get(row, "student"), p.get(row, "question"))
	switch other := p.byKey[key]; {
	case other != nil && other.given && row.given && other.points != row.points:
		return p.errorf(row.line, "found other points for the student and question of line %d, expected one row",
			other.line)
	case other == nil || !other.given:
		p.byKey[key] = row
	}
	p.rows = append(p.rows, row)
	return nil
}

// apply puts the teacher's points and comment in a mark.
func (p *pointsFile) apply(mk *mark) {
	s, q := mk.Student, mk.question
	p.mu.Lock()
	defer p.mu.Unlock()
	row := p.byKey[pointsKey(s.Name, q.Name)]
	if row == nil {
		return
	}
	row.used, mk.Comment = true, p.get(row, "comment")
	if !row.given {
		return
	}
	if !q.Manual && mk.known && mk.points != row.points {
		s.notef("%s is corrected from %s", q.Name, number(mk.points))
	}
	if row.points < 0 || row.points > q.Points {
		s.notef("%s is given %s out of %s", q.Name, number(row.points), number(q.Points))
	}
	if marked := p.get(row, "answer"); marked != "" && letters(marked) != letters(excerpt(mk.Written)) {
		s.notef("the answer to %s has changed since it was given points", q.Name)
	}
	mk.points, mk.known = row.points, true
}

// excerpt returns the start of a written answer, for the teacher to know its row by.
func excerpt(written string) string {
	const longest = 300
	runes := []rune(strings.Join(strings.Fields(written), " "))
	if len(runes) > longest {
		return fmt.Sprintf("%s... (%d characters)", string(runes[:longest]), len(runes))
	}
	return string(runes)
}

// letters returns the part of a text that every spreadsheet and encoding leaves alone.
func letters(s string) string {
	return strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || '0' <= r && r <= '9' {
			return r
		}
		return -1
	}, s)
}

// ask adds a row for each of a student's answers that waits for points, and counts those.
func (p *pointsFile) ask(s *student) (waiting int) {
	for _, mk := range s.Marks {
		if mk.known || mk.Written == "" {
			continue
		}
		key := pointsKey(s.Name, mk.question.Name)
		row := p.byKey[key]
		if row == nil {
			row = &pointsRow{used: true}
			p.byKey[key], p.rows = row, append(p.rows, row)
			p.set(row, "student", asText(s.Name))
			p.set(row, "question", asText(mk.question.Name))
			p.set(row, "out of", number(mk.question.Points))
		}
		p.set(row, "answer", asText(excerpt(mk.Written)))
		waiting++
	}
	return waiting
}

// unused warns of the points that went to nobody.
func (p *pointsFile) unused() []string {
	var lines []string
	for _, row := range p.rows {
		student, question := p.get(row, "student"), p.get(row, "question")
		if row.given && !p.byKey[pointsKey(student, question)].used {
			lines = append(lines, fmt.Sprintf("line %d (%s, %s)", row.line, student, question))
		}
	}
	if lines == nil {
		return nil
	}
	return []string{fmt.Sprintf("%s: no such student or question in this run: %s", p.path, listSome(lines))}
}

func (p *pointsFile) save() error {
	if !p.changed {
		return nil
	}
	// A large class takes minutes, in which the teacher may give points.
	if now, _ := os.ReadFile(p.path); !bytes.Equal(now, p.read) {
		return fmt.Errorf("%s was saved during marking, and is left as it is: run this again to use it", p.path)
	}
	rows := [][]string{p.header}
	for _, row := range p.rows {
		rows = append(rows, row.fields)
	}
	return safefile.Write(p.path, sheet(rows, p.comma))
}
