// Package grid writes and reads a grid of numbers or of characters as a judge's input: a
// line with the numbers of rows and of columns, and then the rows.
//
// What is read may lack that header, and may come from a spreadsheet. A first line of
// two numbers is a header, unless it is a row like the next and does not give their size.
package grid

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"gridbook/internal/text"
)

// FormatNumbers writes a grid with a space between its numbers.
func FormatNumbers(rows [][]int) string {
	lines, cols := make([]string, len(rows)), 0
	for i, row := range rows {
		lines[i], cols = FormatRow(row), len(rows[0])
	}
	return withHeader(lines, cols)
}

// FormatRow writes numbers on one line, with no end to it.
func FormatRow(row []int) string {
	var line []byte
	for i, n := range row {
		if i > 0 {
			line = append(line, ' ')
		}
		line = strconv.AppendInt(line, int64(n), 10)
	}
	return string(line)
}

// FormatCharacters writes a grid with nothing between its characters.
func FormatCharacters(rows []string) string {
	if len(rows) == 0 {
		return withHeader(nil, 0)
	}
	return withHeader(rows, utf8.RuneCountInString(rows[0]))
}

func withHeader(lines []string, cols int) string {
	return strings.Join(slices.Concat([]string{fmt.Sprint(len(lines), " ", cols)}, lines, []string{""}), "\n")
}

// ParseNumbers reads a grid of whole numbers. Its errors are of type [*text.Error].
func ParseNumbers(source string) ([][]int, error) {
	lines, err := parse(source, func(line string) bool { return strings.Trim(line, "[]{},; \t") == "" }, numberFields)
	if err != nil {
		return nil, err
	}
	rows := make([][]int, len(lines))
	for i, l := range lines {
		for col, cell := range l.cells {
			n, err := strconv.Atoi(strings.Replace(strings.TrimSuffix(strings.Trim(cell, `"`), ".0"), "−", "-", 1))
			if err != nil {
				return nil, errorf(l.number, "found %s in column %d, expected a whole number", text.Quote(cell), col+1)
			}
			rows[i] = append(rows[i], n)
		}
	}
	return rows, nil
}

// ParseCharacters reads a grid with a character in each cell. They may stand together,
// and then a space is a cell too, or all apart. Its errors are of type [*text.Error].
func ParseCharacters(source string) ([]string, error) {
	unpadded := func(line string) []string { return together(strings.TrimRight(line, " \t")) }
	lines, err := parse(source, func(line string) bool { return line == "" }, apart, unpadded, together)
	var rows []string
	for _, l := range lines {
		rows = append(rows, strings.Join(l.cells, ""))
	}
	return rows, err
}

// A splitter cuts a line into cells. It returns nil for a line that is not written its way.
type splitter func(line string) []string

func together(line string) []string {
	if strings.Contains(line, "\t") {
		return nil
	}
	return strings.Split(line, "")
}

func apart(line string) []string {
	cells := fields(line)
	if slices.ContainsFunc(cells, func(cell string) bool { return utf8.RuneCountInString(cell) != 1 }) {
		return nil
	}
	return cells
}

// numberFields also takes a row as a program writes it: {1, 2},
func numberFields(line string) []string { return fields(strings.Trim(line, "[]{}, ")) }

// fields cuts a line at one kind of separator only, so that "1,5;2" is not three numbers.
func fields(line string) []string {
	for _, separator := range []string{"\t", ";", ","} {
		if strings.Contains(line, separator) {
			cells := strings.Split(strings.TrimRight(line, " "+separator), separator)
			for i := range cells {
				cells[i] = strings.TrimSpace(cells[i])
			}
			return cells
		}
	}
	return strings.Fields(line)
}

// A line is one that is not empty.
type line struct {
	number int
	text   string
	cells  []string
}

// parse returns the rows, as cut by the first splitter that makes them a grid.
func parse(source string, isEmpty func(string) bool, splitters ...splitter) ([]line, error) {
	data, err := text.Decode("", []byte(source))
	if err != nil {
		return nil, err
	}
	var lines []line
	for i, s := range strings.Split(text.UnixLines(string(data)), "\n") {
		if !isEmpty(s) && (lines != nil || !isBlank(s)) {
			lines = append(lines, line{number: i + 1, text: s})
		}
	}
	if lines == nil {
		return nil, errorf(1, "found no rows, expected a grid")
	}
	if rows, cols, ok := header(lines[0].text); ok && len(lines) > 1 {
		grid, err := rectangle(lines[1:], rows, cols, splitters)
		if err == nil || len(splitters[0](lines[1].text)) != 2 {
			return grid, err
		}
	}
	return rectangle(lines, 0, 0, splitters)
}

func isBlank(s string) bool { return strings.TrimSpace(s) == "" }

func header(line string) (rows, cols int, ok bool) {
	sizes := fields(line)
	if len(sizes) != 2 {
		return 0, 0, false
	}
	rows, rowsErr := strconv.Atoi(sizes[0])
	cols, colsErr := strconv.Atoi(sizes[1])
	return rows, cols, rowsErr == nil && colsErr == nil && rows > 0 && cols > 0
}

// rectangle cuts lines into rows of one length. rows and cols are 0 if no header gives them.
func rectangle(lines []line, rows, cols int, splitters []splitter) (grid []line, err error) {
	for len(lines) > rows && isBlank(lines[len(lines)-1].text) {
		lines = lines[:len(lines)-1]
	}
	if rows > 0 && len(lines) != rows {
		const form = "found %s, expected %d as the header says"
		return nil, errorf(lines[len(lines)-1].number, form, text.Count(len(lines), "row"), rows)
	}
	for _, split := range splitters {
		for i := range lines {
			lines[i].cells = split(lines[i].text)
		}
		want, why := cols, "the header says"
		if cols == 0 {
			want, why = max(1, len(lines[0].cells)), "in the first row"
		}
		i := slices.IndexFunc(lines, func(l line) bool { return len(l.cells) != want })
		if i < 0 {
			return lines, nil
		}
		if odd := lines[i]; err == nil || odd.cells != nil {
			err = errorf(odd.number, "found %s in row %d (%s), expected %d as %s",
				text.Count(len(odd.cells), "cell"), i+1, text.Quote(odd.text), want, why)
		}
	}
	return nil, err
}

func errorf(line int, format string, args ...any) error {
	return &text.Error{Line: line, Msg: fmt.Sprintf(format, args...)}
}
