package roster

import (
	"archive/zip"
	"cmp"
	"fmt"
	"html"
	"io"
	"slices"
	"strings"

	"gridbook/internal/grade/handin"
	"gridbook/internal/grade/names"
	"gridbook/internal/grade/table"
	"gridbook/internal/lazy"
)

// Moodle writes a worksheet's headers in the site's language, so columns are found
// by their order and their values. Those in brackets depend on the assignment:
//
//	identifier, [name, [e-mail...]], status, [dates], [group], [marker], grade, maximum or scale,
//	[workflow], can be changed, [time handed in, [online text]], time marked, [comment]
const fewestMoodleColumns = 6

var (
	participant = lazy.Regexp(`^(\D+)(\d+)$`) // as in "Participant 1234"
	moodleTime  = lazy.Regexp(`^'?-$|\p{Nd}{4}.*\p{Nd}[:.]\p{Nd}{2}|\p{Nd}:\p{Nd}{2}`)
)

func isMoodle(rows []table.Row) bool {
	if len(rows) < 2 || len(rows[0].Fields) < fewestMoodleColumns || participant().MatchString(rows[0].Get(0)) {
		return false
	}
	isTime := func(field string) bool { return moodleTime().MatchString(strings.TrimSpace(field)) }
	return participant().MatchString(rows[1].Get(0)) && slices.ContainsFunc(rows[1].Fields, isTime)
}

// all reports whether every student's field in a column passes a test.
func (l *List) all(column int, is func(field string) bool) bool {
	return !slices.ContainsFunc(l.table.Rows[1:], func(r table.Row) bool { return !is(r.Get(column)) })
}

func (l *List) readMoodle() error {
	l.Site = handin.Moodle
	rows := l.table.Rows
	width := len(rows[0].Fields)
	for _, row := range rows[1:] {
		if !participant().MatchString(row.Get(0)) || len(row.Fields) > width {
			return l.table.Errorf(row.Line,
				"found a row that Moodle did not write, expected the worksheet as downloaded")
		}
	}
	maximum := l.findMaximum()
	if maximum < 0 {
		return l.table.Errorf(rows[0].Line, "found no maximum grade, expected Moodle's worksheet as downloaded")
	}
	if !l.setScale(maximum-1, rows[1].Get(maximum)) {
		l.warnf("the assignment has a scale of words, and not points, so no grade is filled in")
	}
	if l.all(width-2, moodleTime().MatchString) && !l.all(width-1, moodleTime().MatchString) {
		l.comment = width - 1
	}

	// With blind marking the second column is the status, which students share.
	prefix := participant().FindStringSubmatch(rows[1].Get(0))[1]
	second := map[string]bool{}
	for _, row := range rows[1:] {
		second[row.Get(1)] = true
	}
	isBlind := maximum == 3 || 2*len(second) < len(rows)-1
	l.anonymous = names.Of(prefix)
	for i, row := range rows[1:] {
		name := cmp.Or(row.Get(1), row.Get(0))
		if isBlind {
			name = row.Get(0)
		}
		s := l.add(i+1, name, participant().FindStringSubmatch(row.Get(0))[2])
		for column := 2; column < maximum-1; column++ {
			if field := row.Get(column); strings.Contains(field, "@") || studentNumber().MatchString(field) {
				s.addAlias(field)
			} else if field != "" && column >= maximum-3 {
				s.addGroup(field)
			}
		}
	}
	return nil
}

var studentNumber = lazy.Regexp(`^\pL*\d{3,}$`)

// findMaximum returns the last column that is one number, or one list of lines, in
// every row, and that comes after grades. It returns -1 if there is none.
func (l *List) findMaximum() int {
	rows := l.table.Rows
	for column := len(rows[0].Fields) - 3; column >= 3; column-- {
		first := rows[1].Get(column)
		_, isNumber := table.ParseNumber(first)
		isGrade := func(field string) bool {
			_, ok := table.ParseNumber(field)
			return field == "" || ok && isNumber || !isNumber && slices.Contains(strings.Split(first, "\n"), field)
		}
		isSame := func(field string) bool { return field == first }
		if (isNumber || strings.Contains(first, "\n")) && l.all(column, isSame) && l.all(column-1, isGrade) {
			return column
		}
	}
	return -1
}

// moodleComment returns comments as the HTML that Moodle takes them for. It has no
// backslash, which Moodle's reader of CSV takes for an escape.
func moodleComment(comments []string) string {
	escapes := strings.NewReplacer(`\`, "&#92;", "\n", "<br>")
	var b strings.Builder
	for _, comment := range comments {
		b.WriteString("<p>" + escapes.Replace(html.EscapeString(comment)) + "</p>")
	}
	return b.String()
}

// A Feedback is a page for the student, or the group, with an id in Moodle.
type Feedback struct {
	ID, Name string
	Read     func() ([]byte, error)
}

// WriteFeedbackZip writes pages, each under the given file name, as Moodle's "Upload multiple feedback
// files in a zip" takes them. Moodle cuts a folder's name at underscores, and reads the second part as the id.
// Before version 4.1 it needs the last underscore.
func WriteFeedbackZip(w io.Writer, file string, pages []Feedback) error {
	z := zip.NewWriter(w)
	for _, page := range pages {
		data, err := page.Read()
		if err != nil {
			return err
		}
		name := cmp.Or(strings.Join(names.Of(page.Name), " "), "student")
		entry, err := z.Create(fmt.Sprintf("%.60s_%s_assignsubmission_file_/%s", name, page.ID, file))
		if err != nil {
			return err
		}
		if _, err := entry.Write(data); err != nil {
			return err
		}
	}
	return z.Close()
}
