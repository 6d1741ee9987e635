// Package format reads the solved grid of a crossword in the formats that setters
// publish: Across Lite's .puz and its text, .ipuz and .xd. It knows them by their
// content, and ignores the clues.
package format

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"gridbook/internal/text"
	"gridbook/internal/text/scan"
)

// A Grid is a crossword's solution. It is a rectangle, and has at least one answer.
type Grid struct {
	Cells [][]Cell
	Line  int      // of the file, where the grid starts
	Notes []string // what is odd about the file
}

// A Cell is a block, or has an answer.
type Cell struct {
	Block  bool
	Answer string // a letter, or in a rebus several
	Given  bool   // the solver is shown it
}

const (
	maxFile  = 16 << 20
	maxSide  = 1000
	lookedAt = 4096 // how much of a file's start tells its format
)

// A format is a kind of file.
type format struct {
	name   string
	starts func(start []byte) bool // whether a file that starts so is of this kind
	read   func(file []byte) (*Grid, error)
	binary bool
}

var formats = []format{
	{name: "Across Lite .puz", starts: isPuz, read: readPuz, binary: true},
	{name: "Across Lite text", starts: isAcrossText, read: readAcrossText},
	{name: ".ipuz", starts: isIpuz, read: readIpuz},
	{name: "XML", starts: isXML, read: refuseXML},
	{name: ".xd", starts: isXD, read: readXD},
}

// Read reads all of in if it is in one of the formats. If it is not, Read takes
// nothing from it, and returns nil and no error. A fault in the file is a
// *text.Error that calls it name.
func Read(name string, in *bufio.Reader) (*Grid, error) {
	start, err := peek(in)
	if err != nil {
		return nil, err
	}
	f, ok := recognise(start)
	if !ok {
		return nil, nil
	}
	file, err := io.ReadAll(io.LimitReader(in, maxFile+1))
	if err != nil {
		return nil, err
	}
	grid, err := f.parse(file)
	if fault, ok := errors.AsType[*text.Error](err); ok {
		fault.File, fault.Msg = name, f.name+" file: "+fault.Msg
	}
	return grid, err
}

// peek returns the start of in. It waits for no more once it has seen a judge's
// header, so that a case typed at a terminal is answered at once.
func peek(in *bufio.Reader) ([]byte, error) {
	for want := 1; ; want = in.Buffered() + 1 {
		_, err := in.Peek(want)
		start, _ := in.Peek(min(in.Buffered(), lookedAt))
		if err != nil && !errors.Is(err, io.EOF) {
			return nil, err
		}
		isAll := err != nil || len(start) == min(in.Size(), lookedAt)
		if lines := start[:bytes.LastIndexByte(start, '\n')+1]; isAll || hasHeader(lines) {
			return start, nil
		}
	}
}

func hasHeader(start []byte) bool { return scan.HasHeader(string(start), 3) }

func recognise(start []byte) (format, bool) {
	// Only ASCII matters here, so a character that was cut in two does no harm.
	asText, _ := io.ReadAll(text.Decoder(bytes.NewReader(start)))
	for _, f := range formats {
		if f.binary && f.starts(start) || !f.binary && f.starts(bytes.TrimSpace(asText)) {
			return f, true
		}
	}
	return format{}, false
}

func (f format) parse(file []byte) (grid *Grid, err error) {
	if len(file) > maxFile {
		return nil, faultf(1, "found more than %d MB, expected at most that", maxFile>>20)
	}
	if !f.binary {
		if file, err = text.Decode("", file); err != nil {
			return nil, err
		}
		file = bytes.TrimRight(file, "\x1a") // the end-of-file mark of DOS
	}
	if grid, err = f.read(file); err != nil {
		return nil, err
	}
	if err := grid.checkAnswers(); err != nil {
		return nil, err
	}
	return grid, nil
}

const noAnswers = "found no answers, expected the solution, from which a fill-in puzzle takes its words"

// checkAnswers refuses a grid that lacks some or all of its solution.
func (g *Grid) checkAnswers() error {
	var missing error
	answers := map[string]int{}
	for row, cells := range g.Cells {
		for col, cell := range cells {
			if cell.Answer != "" {
				answers[cell.Answer]++
			} else if !cell.Block && missing == nil {
				missing = faultf(g.Line, "found no answer for row %d, column %d, expected the whole solution",
					row+1, col+1)
			}
		}
	}
	// A contest's puzzle is handed out with one sign in place of every letter.
	withheld := len(answers) == 1 && answers["X"]+answers["?"]+answers["-"] > 0
	if len(answers) == 0 || withheld {
		return faultf(g.Line, noAnswers)
	}
	return missing
}

func isXML(start []byte) bool {
	return bytes.HasPrefix(start, []byte("<?xml")) || bytes.HasPrefix(start, []byte("<crossword"))
}

func refuseXML([]byte) (*Grid, error) {
	return nil, faultf(1, "gridbook does not read .jpz or other XML: save the puzzle as .puz, .ipuz or .xd")
}

// barredFault refuses a grid whose words end at bars between cells.
func barredFault(line int) error {
	return faultf(line, "found a barred crossword, expected one whose words end only at blocks")
}

func faultf(line int, format string, args ...any) error {
	return &text.Error{Line: line, Msg: fmt.Sprintf(format, args...)}
}

// A line is a line of a text, without the space around it.
type line struct {
	text   string
	number int
}

func splitLines(file []byte) []line {
	var lines []line
	for s := range strings.Lines(text.UnixLines(string(file))) {
		lines = append(lines, line{strings.TrimSpace(s), len(lines) + 1})
	}
	return lines
}

// gridOf makes a grid of rows that have one character for each cell. There must be a row.
func gridOf(rows []line, cell func(character string) Cell) (*Grid, error) {
	grid := &Grid{Line: rows[0].number}
	cols := scan.CountClusters(rows[0].text)
	if len(rows) > maxSide || cols > maxSide {
		return nil, sizeFault(grid.Line, len(rows), cols)
	}
	for i, row := range rows {
		if n := scan.CountClusters(row.text); n != cols {
			return nil, faultf(row.number, "found %s in row %d, expected %d", text.Count(n, "cell"), i+1, cols)
		}
		cells, rest := make([]Cell, cols), row.text
		for col := range cells {
			var character string
			character, rest = scan.CutCluster(rest)
			cells[col] = cell(character)
		}
		grid.Cells = append(grid.Cells, cells)
	}
	return grid, nil
}

func sizeFault(line, rows, cols int) error {
	return faultf(line, "found a grid of %d×%d cells, expected 1×1 to %d×%[3]d", rows, cols, maxSide)
}
