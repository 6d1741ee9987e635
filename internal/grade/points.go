package grade

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"

	"gridbook/internal/grade/names"
	"gridbook/internal/grade/record"
	"gridbook/internal/grade/table"
	"gridbook/internal/lazy"
	"gridbook/internal/text"
)

var pointsColumns = []string{"student", "question", "points", "comment", "out of", "answer"}

// A pointsFile is the teacher's points for written answers, and corrections. Marking
// only ever adds rows to it, refreshes those that have no points yet, and keeps its names up to date.
type pointsFile struct {
	*form
	converted bool // from Windows-1252

	names     directory
	decisions map[pointsKey]*decision
	unused    []string // lines whose points or comment go to nobody
}

type pointsKey struct {
	*record.Row
	*question
}

// A decision is what the teacher's rows say of one answer.
type decision struct {
	row      int // the one with points, or else the first
	points   float64
	given    bool // it has points
	comments []string
	answer   string // the excerpt that the teacher saw
}

// readPoints reads the file as a spreadsheet saves it in any country. It need not exist. The
// first release took a file that is not Unicode for Windows-1252, so one that may be from then is converted.
func readPoints(path string, mayBeOld bool) (p *pointsFile, err error) {
	p = new(pointsFile)
	p.form, err = readForm(path, pointsColumns, 3, func(data []byte) []byte {
		if _, err := text.Decode(path, data); err != nil && mayBeOld {
			data, _ = charmap.Windows1252.NewDecoder().Bytes(data) // which decodes any bytes
			p.converted = true
		}
		return data
	})
	if err != nil {
		return nil, err
	}
	p.changed = p.converted || len(p.read) == 0
	for _, row := range p.body() {
		if err := p.check(row); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// check refuses a row that may not mean what it seems to.
func (p *pointsFile) check(row int) error {
	points, comment := p.get(row, "points"), p.get(row, "comment")
	_, isNumber := table.ParseNumber(points)
	switch decimals, isSplit := p.afterPoints(row); {
	case points != "" && !isNumber:
		return p.errorf(row, "found %s in the column points, expected a number or nothing", text.Quote(points))
	case isSplit:
		return p.errorf(row,
			"found the points %s and then the comment %s: write %[1]s.%[2]s, or put a word in the comment",
			points, decimals)
	case comment != "" && p.commentRunsOn(row):
		return p.errorf(row, "found more text after the comment %s: put a comment that has %q in quotation marks",
			text.Quote(comment), p.Comma)
	case p.get(row, "question") == "" && strings.ContainsAny(p.get(row, "student"), ",;\t"):
		return p.errorf(row, "found no question, expected fields with %q between them, as in the header", p.Comma)
	}
	return nil
}

// afterPoints returns the field after a row's points, and whether it may be what followed a decimal comma.
func (p *pointsFile) afterPoints(row int) (field string, isDecimals bool) {
	header := p.Rows[0]
	next := header.Column("points") + 1
	field = p.Rows[row].Get(next)
	return field, p.Comma == ',' && isDigits(strings.TrimPrefix(p.get(row, "points"), "-")) && isDigits(field) &&
		(next == header.Column("comment") || next == len(header.Fields))
}

// commentRunsOn reports whether the field after a row's comment is the rest of it, and not what its column is for.
func (p *pointsFile) commentRunsOn(row int) bool {
	header := p.Rows[0]
	next := header.Column("comment") + 1
	field := p.Rows[row].Get(next)
	if _, isNumber := table.ParseNumber(field); next == header.Column("out of") && !isNumber {
		// A spreadsheet may have made a date of the number in a row that marking wrote.
		return field != "" && (p.get(row, "answer") == "" || !strings.ContainsFunc(field, unicode.IsDigit))
	}
	return field != "" && next == len(header.Fields)
}

func (p *pointsFile) isDecided(row int) bool {
	return p.get(row, "points") != "" || p.get(row, "comment") != ""
}

// decided returns the names in the rows that have points or a comment.
func (p *pointsFile) decided() (students []string) {
	for _, row := range p.body() {
		if p.isDecided(row) {
			students = append(students, p.get(row, "student"))
		}
	}
	return students
}

// assign finds the hand-in and the question that each row is for.
func (p *pointsFile) assign(rows directory, r *record.Record, questions []*question) error {
	p.names, p.decisions = rows, map[pointsKey]*decision{}
	byName := newLookup[*question]()
	for _, q := range questions {
		byName.add(q.Name, q)
	}
	for _, row := range p.body() {
		student, question := p.get(row, "student"), p.get(row, "question")
		key := pointsKey{rows.find(student), byName.find(question)}
		if key.Row != nil && rows.isOutdated(student, key.Row) {
			p.set(row, "student", rows.spell(key.Row))
		}
		if key.Row == nil || key.question == nil || slices.Contains(r.Gone, key.Row) {
			if p.isDecided(row) {
				p.unused = append(p.unused, fmt.Sprintf("line %d (%s, %s)", p.Rows[row].Line, student, question))
			}
		} else if err := p.decide(key, row); err != nil {
			return err
		}
	}
	return nil
}

// decide adds what a row says to what other rows say of the same answer.
func (p *pointsFile) decide(key pointsKey, row int) error {
	if p.decisions[key] == nil {
		p.decisions[key] = &decision{row: row}
	}
	d := p.decisions[key]
	if points, given := table.ParseNumber(p.get(row, "points")); given {
		if d.given && d.points != points {
			return p.errorf(row, "found other points for the student and question of line %d, expected one row",
				p.Rows[d.row].Line)
		}
		d.row, d.points, d.given = row, points, true
	}
	if comment := p.get(row, "comment"); comment != "" && !slices.Contains(d.comments, comment) {
		d.comments = append(d.comments, comment)
	}
	if answer := p.get(row, "answer"); answer != "" {
		d.answer = answer
	}
	return nil
}

// apply puts the teacher's points and comment in a mark. It is safe for concurrent use.
func (p *pointsFile) apply(mk *mark) {
	s, q := mk.Student, mk.question
	d := p.decisions[pointsKey{s.Row, q}]
	if d == nil {
		return
	}
	if mk.Comment = strings.Join(d.comments, "\n"); !d.given {
		return
	}
	if !q.Manual && mk.known && table.Number(mk.points) != table.Number(d.points) {
		mk.earned = mk.Points()
		s.notef("%s is corrected from %s", q.Name, mk.earned)
	}
	if d.points < 0 || d.points > q.Points {
		s.notef("%s is given %s out of %s", q.Name, table.Number(d.points), table.Number(q.Points))
	}
	if q.Manual && d.answer != "" && !isExcerptOf(d.answer, mk.Written) {
		s.notef("the answer to %s has changed since it was given points", q.Name)
	}
	mk.points, mk.known = d.points, true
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

// checksum returns a tag for the whole of an answer, in characters that no spreadsheet or encoding changes.
func checksum(written string) string {
	return fmt.Sprintf("[#%.3x]", sha256.Sum256([]byte(norm.NFC.String(strings.Join(strings.Fields(written), " ")))))
}

var endsInChecksum = lazy.Regexp(`\[#[0-9a-f]{6}\]$`)

// isExcerptOf reports whether the column answer is for a written answer. In the first release it
// had no checksum, and told of a picture in words.
func isExcerptOf(field, written string) bool {
	if sum := endsInChecksum().FindString(field); sum != "" {
		return sum == checksum(written)
	}
	field, _, hadPicture := strings.Cut(field, "[This cell has a picture")
	old, now := names.Of(field), names.Of(excerpt(written))
	return slices.Equal(old, now) || hadPicture && slices.Equal(old, now[:min(len(old), len(now))])
}

// ask adds a row for each of a student's answers that waits for points, and counts those.
func (p *pointsFile) ask(s *student) (waiting int) {
	for _, mk := range s.Marks {
		if mk.known || mk.Written == "" || s.LeftOut {
			continue
		}
		d := p.decisions[pointsKey{s.Row, mk.question}]
		if d == nil {
			d = &decision{row: p.add()}
			p.set(d.row, "student", p.names.spell(s.Row))
			p.set(d.row, "question", table.AsText(mk.question.Name))
			p.set(d.row, "out of", table.Number(mk.question.Points))
		}
		p.set(d.row, "answer", table.AsText(excerpt(mk.Written)+" "+checksum(mk.Written)))
		waiting++
	}
	return waiting
}

// warnings tells of the points that went to nobody, and of a change of encoding.
func (p *pointsFile) warnings() (warnings []string) {
	if p.unused != nil {
		warnings = append(warnings,
			fmt.Sprintf("%s: no such student or question in this run: %s", p.Path, listSome(p.unused)))
	}
	if p.converted {
		warnings = append(warnings,
			p.Path+" was read as Windows-1252, and is now UTF-8: check its accents, and keep it UTF-8")
	}
	return warnings
}
