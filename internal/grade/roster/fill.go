package roster

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gridbook/internal/grade/handin"
	"gridbook/internal/grade/table"
)

// A Result is what goes back to the site for one student.
type Result struct {
	Share    float64 // of full marks
	Comments []string
}

func (l *List) warnf(format string, args ...any) {
	l.Warnings = append(l.Warnings, l.table.Path+": "+fmt.Sprintf(format, args...))
}

// setScale sets the column of the grades and their maximum, and reports whether that is a positive number.
func (l *List) setScale(column int, maximum string) bool {
	scale, ok := table.ParseNumber(maximum)
	if ok = ok && scale > 0; ok {
		l.grade, l.scale, l.decimalComma = column, scale, strings.Contains(maximum, ",")
	}
	return ok
}

// Fill returns the site's file with the results in it, on the site's scale. All else is as it
// was, but that it is UTF-8 and has commas, which both sites expect unless told otherwise.
func (l *List) Fill(results map[*Student]Result) []byte {
	var rows [][]string
	for _, row := range l.table.Rows { // Moodle refuses a row that is short
		rows = append(rows, slices.Concat(row.Fields, make([]string, len(l.table.Rows[0].Fields)-len(row.Fields))))
	}
	uncommented := false
	for _, s := range l.Students {
		result, ok := results[s]
		if !ok {
			continue
		}
		if l.grade >= 0 {
			rows[s.row][l.grade] = l.gradeOf(s, result.Share)
		}
		if len(result.Comments) > 0 && l.comment >= 0 {
			rows[s.row][l.comment] = moodleComment(result.Comments)
		}
		uncommented = uncommented || len(result.Comments) > 0 && l.comment < 0
	}
	if uncommented && l.Site == handin.Moodle {
		l.warnf("it has no column for comments: turn on Feedback comments in the assignment, and download it again")
	}
	return table.Format(rows, ',')
}

func (l *List) gradeOf(s *Student, share float64) string {
	switch old := l.table.Rows[s.row].Get(l.grade); {
	case l.Site == handin.Canvas && (strings.EqualFold(old, "EX") || old == "N/A"):
		l.warnf("%s has %s, which is left as it is", s.Name, old)
		return old
	case l.Site == handin.Moodle && (share < 0 || share > 1+1e-9):
		share = min(max(share, 0), 1)
		l.warnf("%s gets %s, since Moodle drops a grade that is out of range", s.Name, table.Number(share*l.scale))
	}
	grade := strconv.FormatFloat(share*l.scale, 'f', 2, 64)
	if l.decimalComma {
		return strings.Replace(grade, ".", ",", 1)
	}
	return grade
}
