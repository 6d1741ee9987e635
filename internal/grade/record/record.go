// Package record keeps what a marks folder must know from one run to the next: its
// lesson, and the hand-in that each name stands for.
//
// The teacher's files refer to a hand-in by its name, which a late file may change. So
// a name that a hand-in has had means that hand-in for good, and no other is given it.
package record

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"gridbook/internal/host/safefile"
	"gridbook/internal/text"
)

// FileName is the record's name in a marks folder.
const FileName = "record.json"

const version = 1

// A Record is what a run left in a marks folder. Its paths are relative to that folder, so that a course can move.
type Record struct {
	Version int     `json:"version"` // 0 if the folder has no such file
	Lesson  Lesson  `json:"lesson"`
	OutOf   float64 `json:"outOf"`
	Rows    []*Row  `json:"rows"`
	// Gone has hand-ins of earlier runs that the teacher gave points or comments.
	Gone []*Row `json:"gone,omitempty"`
}

// A Row is a hand-in, or a student of the class who has none.
type Row struct {
	Name   string   `json:"name"`
	Former []string `json:"former,omitempty"` // its earlier names

	File     string    `json:"file,omitempty"`
	Sum      string    `json:"sum,omitempty"`     // of the file's bytes
	Account  string    `json:"account,omitempty"` // on a course site
	Label    string    `json:"label,omitempty"`   // whose it is, by its path or its account
	Students []Student `json:"students,omitempty"`
	LeftOut  bool      `json:"leftOut,omitempty"` // the teacher says that it counts for nobody

	Total    *float64 `json:"total,omitempty"`    // of the points that are known, if any are
	Unmarked []string `json:"unmarked,omitempty"` // questions
	Page     string   `json:"page,omitempty"`     // of feedback

	typedPath string // the file as the first release's command was given it
}

// A Student is a student of the class list.
type Student struct {
	Name string `json:"name"`
	Key  string `json:"key,omitempty"` // tells namesakes apart, in every lesson
}

// Names returns all the names that a row has had, the present one first.
func (r *Row) Names() []string { return append([]string{r.Name}, r.Former...) }

// Read returns the record of a marks folder, which need not exist.
func Read(dir string) (*Record, error) {
	path := filepath.Join(dir, FileName)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return readIndex(dir), nil
	} else if err != nil {
		return nil, err
	}
	r := new(Record)
	err = json.Unmarshal(data, r)
	switch {
	case r.Version > version:
		return nil, &text.Error{File: path, Line: 1, Msg: "found the record of a newer gridbook: upgrade this one"}
	case err != nil || r.Version < 1 || slices.Contains(slices.Concat(r.Rows, r.Gone), nil):
		return nil, &text.Error{File: path, Line: 1, Msg: "found a damaged record: put back a copy, " +
			"or else delete it and check the names in the folder's other files"}
	}
	return r, nil
}

// Write saves the record in a marks folder.
func (r *Record) Write(dir string) error {
	r.Version = version
	data, err := json.MarshalIndent(r, "", " ")
	if err != nil {
		return fmt.Errorf("%s: %w", FileName, err)
	}
	return safefile.Write(filepath.Join(dir, FileName), append(data, '\n'))
}

// Path returns the path of a file from a marks folder.
func Path(dir, file string) string {
	dir, _ = filepath.Abs(dir) // which fails only with no working directory
	file, _ = filepath.Abs(file)
	if relative, err := filepath.Rel(dir, file); err == nil {
		file = relative
	}
	return norm.NFC.String(strings.ToValidUTF8(filepath.ToSlash(file), "\ufffd"))
}
