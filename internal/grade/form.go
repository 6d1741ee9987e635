package grade

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"gridbook/internal/grade/table"
	"gridbook/internal/host/safefile"
	"gridbook/internal/text"
)

// A form is a table to which marking adds rows, and which the teacher fills in. Its
// columns are found by name, which is what lets a format grow, and the teacher's own are kept.
type form struct {
	*table.Table
	read    []byte // the file as it was
	changed bool
}

// readForm reads a form, which need not exist. The first few of its columns are needed.
// If decode is not nil, it is given the file's bytes first.
func readForm(path string, columns []string, needed int, decode func([]byte) []byte) (*form, error) {
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	f := &form{read: data}
	if decode != nil {
		data = decode(data)
	}
	f.Table, err = table.Parse(path, data, func(rows []table.Row) bool {
		return !slices.ContainsFunc(columns[:needed], func(name string) bool { return rows[0].Column(name) < 0 })
	})
	switch {
	case err != nil:
		return nil, err
	case f.Table == nil && len(bytes.Trim(data, "\ufeff,;\t\r\n ")) > 0:
		msg := fmt.Sprintf("found no row with the columns %s, expected the header %s",
			strings.Join(columns[:needed], ", "), strings.Join(columns, ","))
		return nil, &text.Error{File: path, Line: 1, Msg: msg}
	case f.Table == nil:
		f.Table = &table.Table{Path: path, Comma: ',', Rows: []table.Row{{Fields: slices.Clone(columns)}}}
	}
	return f, nil
}

// body returns the indexes of the rows below the header.
func (f *form) body() (rows []int) {
	for i := 1; i < len(f.Rows); i++ {
		rows = append(rows, i)
	}
	return rows
}

func (f *form) get(row int, column string) string { return f.Rows[row].Get(f.Rows[0].Column(column)) }

func (f *form) set(row int, column, value string) {
	if i := f.Rows[0].Column(column); i >= 0 && f.get(row, column) != value {
		r := &f.Rows[row]
		r.Fields = append(r.Fields, make([]string, max(len(f.Rows[0].Fields)-len(r.Fields), 0))...)
		r.Fields[i], f.changed = value, true
	}
}

// add returns the index of a new row.
func (f *form) add() int {
	f.Rows = append(f.Rows, table.Row{})
	return len(f.Rows) - 1
}

func (f *form) errorf(row int, format string, args ...any) error {
	return f.Errorf(f.Rows[row].Line, format, args...)
}

func (f *form) save() error {
	if !f.changed {
		return nil
	}
	// A large class takes minutes, in which the teacher may give points.
	if now, _ := os.ReadFile(f.Path); !bytes.Equal(now, f.read) {
		return fmt.Errorf("%s was saved during marking, and is left as it is: run this again to use it", f.Path)
	}
	return safefile.Write(f.Path, f.Bytes())
}
