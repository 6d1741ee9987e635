package grade

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"gridbook/internal/grade/table"
	"gridbook/internal/host/safefile"
)

func (m *marker) writeMarks(students []*student) error {
	header := []string{"student"}
	for _, q := range m.questions {
		header = append(header, table.AsText(q.Name))
	}
	rows := [][]string{append(header, "total", "note", "file")}
	for _, s := range students {
		row := []string{table.AsText(s.Name)}
		for _, mk := range s.Marks {
			row = append(row, mk.Points())
		}
		rows = append(rows, append(row, s.Total(), table.AsText(strings.Join(s.Notes, " | ")), table.AsText(s.Path())))
	}
	data := table.Format(rows, ',')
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
