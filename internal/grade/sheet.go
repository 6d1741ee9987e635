package grade

import (
	"bytes"
	"crypto/sha256"
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"gridbook/internal/host/safefile"
)

// sheet returns rows as CSV that spreadsheets open as it is meant: without the
// byte order mark, Excel misreads accents.
func sheet(rows [][]string, comma rune) []byte {
	b := bytes.NewBufferString("\ufeff")
	w := csv.NewWriter(b)
	w.Comma, w.UseCRLF = comma, true
	_ = w.WriteAll(rows) // a buffer takes all
	return b.Bytes()
}

// asText keeps a spreadsheet from taking text for a formula. Where the separator
// is a semicolon or a tab, a spreadsheet begins a new cell after each.
func asText(s string) string {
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

func number(points float64) string {
	return strconv.FormatFloat(math.Round(points*1e6)/1e6, 'f', -1, 64) // hides the error of adding tenths
}

func (m *marker) writeMarks(students []*student) error {
	header := []string{"student"}
	for _, q := range m.questions {
		header = append(header, asText(q.Name))
	}
	rows := [][]string{append(header, "total", "note")}
	for _, s := range students {
		row := []string{asText(s.Name)}
		for _, mk := range s.Marks {
			row = append(row, mk.Points())
		}
		rows = append(rows, append(row, s.Total(), asText(strings.Join(s.Notes, " | "))))
	}
	data := sheet(rows, ',')
	path, sumPath := filepath.Join(m.Out, MarksName), filepath.Join(m.Out, stateDir, "marks.sum")
	if err := m.keepEdits(path, sumPath, data); err != nil {
		return err
	}
	if err := safefile.Write(path, data); err != nil {
		return fmt.Errorf("%w (is it open in a spreadsheet?)", err)
	}
	sum := sha256.Sum256(data)
	return safefile.Write(sumPath, sum[:])
}

// keepEdits saves a copy of marks that are not as the last run left them.
func (m *marker) keepEdits(path, sumPath string, next []byte) error {
	old, _ := os.ReadFile(path)
	written, _ := os.ReadFile(sumPath)
	sum := sha256.Sum256(old)
	if len(old) == 0 || bytes.Equal(written, sum[:]) || bytes.Equal(old, next) {
		return nil
	}
	kept := filepath.Join(m.Out, fmt.Sprintf("marks-edited-%.3x.csv", sum))
	m.warnf("%s had been edited, and is kept as %s: corrections that are to last go in %s", path, kept, PointsName)
	return safefile.Write(kept, old)
}
