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
	cells, firstLine, err := parse(source, numberFields)
	if err != nil {
		return nil, err
	}
	rows := make([][]int, len(cells))
	for i := range cells {
		for col, cell := range cells[i] {
			n, err := strconv.Atoi(strings.Replace(cell, "−", "-", 1))
			if err != nil {
				return nil, errorf(firstLine+i, "found %s in column %d, expected a whole number", text.Quote(cell), col+1)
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
	cells, _, err := parse(source, apart, together, unpadded)
	var rows []string
	for _, row := range cells {
		rows = append(rows, strings.Join(row, ""))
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

// parse returns the cells by the first splitter that makes them a grid, and the line of its first row.
func parse(source string, splitters ...splitter) (cells [][]string, firstLine int, err error) {
	data, err := text.Decode("", []byte(source))
	if err != nil {
		return nil, 0, err
	}
	lines := strings.Split(text.UnixLines(string(data)), "\n")
	start := slices.IndexFunc(lines, hasCells)
	if start < 0 {
		return nil, 0, errorf(1, "found no rows, expected a grid")
	}
	lines, firstLine = lines[start:], start+1

	if rows, cols, ok := header(lines[0]); ok && len(lines) > 1 && lines[1] != "" {
		cells, err = rectangle(lines[1:], firstLine+1, rows, cols, splitters)
		if err == nil || len(splitters[0](lines[1])) != 2 {
			return cells, firstLine + 1, err
		}
	}
	cells, err = rectangle(lines, firstLine, 0, 0, splitters)
	return cells, firstLine, err
}

func hasCells(line string) bool { return strings.TrimSpace(line) != "" }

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
func rectangle(lines []string, firstLine, rows, cols int, splitters []splitter) (cells [][]string, err error) {
	for len(lines) > rows && !hasCells(lines[len(lines)-1]) {
		lines = lines[:len(lines)-1]
	}
	if rows > 0 && len(lines) == rows && lines[rows-1] == "" { // that is only the end of the line before
		lines = lines[:rows-1]
	}
	if rows > 0 && len(lines) != rows {
		return nil, errorf(firstLine-1, "found %s, expected %d as the header says", text.Count(len(lines), "row"), rows)
	}
	for _, split := range splitters {
		cells = nil
		for _, line := range lines {
			cells = append(cells, split(line))
		}
		want, why := cols, "the header says"
		if cols == 0 {
			want, why = max(1, len(cells[0])), "in the first row"
		}
		i := slices.IndexFunc(cells, func(row []string) bool { return len(row) != want })
		if i < 0 {
			return cells, nil
		}
		if err == nil || cells[i] != nil {
			err = errorf(firstLine+i, "found %s in row %d (%s), expected %d as %s",
				text.Count(len(cells[i]), "cell"), i+1, text.Quote(lines[i]), want, why)
		}
	}
	return nil, err
}

func errorf(line int, format string, args ...any) error {
	return &text.Error{Line: line, Msg: fmt.Sprintf(format, args...)}
}
