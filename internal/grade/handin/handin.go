// Package handin finds a class's notebooks in files, folders and zips, and tells
// whose each is.
//
// Nothing is unpacked to disk, and no link is followed. A file that cannot be
// used still gives a [HandIn], whose Read says why, so that no student goes missing.
package handin

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"
)

// The limits on what is read.
const (
	MaxFile         = 32 << 20 // a notebook, or a zip inside another
	maxClassEntries = 50_000   // of a zip that is named on the command line
	maxInnerEntries = 1000     // of any other
	maxInnerFiles   = 50       // notebooks in such a zip
)

// A HandIn is one file of one student's.
type HandIn struct {
	Student string
	Path    string // for people to read; it leads into zips
	Note    string // what its name says, such as that it was late
	// Read returns the notebook's bytes, or why there are none.
	Read func() ([]byte, error)
}

// A Class is all that was found.
type Class struct {
	HandIns []HandIn // by student; one may have several, the likeliest first
	Ignored []string // files that are no notebook, and no student's

	lesson string
	skip   func(path string) bool
	files  []file
	zips   []io.Closer
}

// A file is a hand-in, or something else that was found, before it has a student.
type file struct {
	path       string
	elems      []string // the folders and zips that lead to it, and its name
	depth      int      // how many of them lie at or above the argument that it was found in
	isNotebook bool     // or should have been
	read       func() ([]byte, error)
}

// Find searches files, folders and zips for hand-ins of the lesson with the given
// file name. It passes over the files and folders that skip accepts.
func Find(paths []string, lesson string, skip func(path string) bool) (*Class, error) {
	c := &Class{lesson: lesson, skip: skip}
	for _, p := range paths {
		if err := c.search(p); err != nil {
			c.Close()
			return nil, err
		}
	}
	// The same file may be named twice, as by "class class/*.ipynb".
	seen := map[string]bool{}
	c.files = slices.DeleteFunc(c.files, func(f file) bool {
		key := strings.Join(f.elems, "/")
		defer func() { seen[key] = true }()
		return seen[key]
	})
	c.name()
	return c, nil
}

// Close closes the class's zips.
func (c *Class) Close() {
	for _, z := range c.zips {
		_ = z.Close() // it was only read
	}
}

func (c *Class) search(root string) error {
	abs, err := filepath.Abs(root)
	if err != nil {
		return err
	}
	info, err := os.Stat(root)
	if err != nil {
		return err
	}
	top := file{path: root, elems: split(abs)}
	if top.depth = len(top.elems); !info.IsDir() {
		c.addFile(top, true)
		return nil
	}
	return fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		f := top.below(name)
		switch {
		case name == ".":
			return err
		case isClutter(entry.Name()) || entry.Type()&fs.ModeSymlink == 0 && c.skip(f.path):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case err != nil:
			c.refuse(f, err)
		case entry.Type().IsRegular():
			c.addFile(f, false)
		case !entry.IsDir():
			// It could lead to another student's work, or to the teacher's.
			c.refuse(f, errors.New("it is a link or a device, and not a file"))
		}
		return nil
	})
}

func split(name string) []string {
	return strings.FieldsFunc(norm.NFC.String(filepath.ToSlash(name)), func(r rune) bool { return r == '/' })
}

func (f file) below(name string) file {
	return file{path: filepath.Join(f.path, name), elems: slices.Concat(f.elems, split(name)), depth: f.depth}
}

func (f file) name() string { return f.elems[len(f.elems)-1] }

// isClutter reports whether a name is one that systems and Jupyter add by themselves.
func isClutter(name string) bool {
	return strings.HasPrefix(name, ".") && name != ".." && name != "." ||
		slices.Contains([]string{"__MACOSX", "Thumbs.db", "desktop.ini"}, name)
}

// notebookEnding accepts what browsers and mail make of a name too, such as "a.ipynb.txt".
var notebookEnding = regexp.MustCompile(`(?i)\.ipynb(\.txt|\.json)?$`)

func isNotebook(name string) bool { return notebookEnding.MatchString(name) }

func isZip(name string) bool { return strings.EqualFold(path.Ext(name), ".zip") }

func (c *Class) refuse(f file, why error) {
	f.isNotebook, f.read = true, func() ([]byte, error) { return nil, why }
	c.files = append(c.files, f)
}

// addFile adds a file on disk. One that is named is a hand-in whatever it is called.
func (c *Class) addFile(f file, named bool) {
	if named && c.skip(f.path) {
		return
	}
	if !isZip(f.name()) {
		f.isNotebook = named || isNotebook(f.name())
		f.read = func() ([]byte, error) { return readAll(os.Open(f.path)) }
		c.files = append(c.files, f)
		return
	}
	z, err := zip.OpenReader(f.path)
	if z == nil {
		c.refuse(f, fmt.Errorf("the zip is damaged: %w", err))
		return
	}
	c.zips = append(c.zips, z)
	if len(z.File) > maxClassEntries {
		c.refuse(f, fmt.Errorf("the zip has %d files, and the most is %d", len(z.File), maxClassEntries))
		return
	}
	for _, entry := range z.File {
		inner, ok := f.entry(entry)
		inner.read = func() ([]byte, error) { return readEntry(entry) }
		switch {
		case !ok:
		case isZip(inner.name()):
			c.addInnerZip(inner)
		default:
			c.files = append(c.files, inner)
		}
	}
}

// addInnerZip adds a student's own zip, which a course site has put in the class's.
// It is read again for each notebook, so that a class is never all in memory.
func (c *Class) addInnerZip(f file) {
	open := func() ([]*zip.File, error) {
		data, err := f.read()
		if err != nil {
			return nil, err
		}
		z, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
		switch {
		case z == nil:
			return nil, fmt.Errorf("the zip is damaged: %w", err)
		case len(z.File) > maxInnerEntries:
			return nil, fmt.Errorf("the zip has %d files, and the most is %d", len(z.File), maxInnerEntries)
		}
		return z.File, nil
	}
	entries, err := open()
	var found []file
	for i, entry := range entries {
		if inner, ok := f.entry(entry); ok && inner.isNotebook {
			inner.read = func() ([]byte, error) {
				entries, err := open()
				if err != nil || i >= len(entries) {
					return nil, errors.Join(errors.New("the zip has changed"), err)
				}
				return readEntry(entries[i])
			}
			found = append(found, inner)
		}
	}
	switch {
	case err != nil:
		c.refuse(f, err)
	case len(found) == 0:
		c.refuse(f, errors.New("the zip has no notebook"))
	case len(found) > maxInnerFiles:
		c.refuse(f, fmt.Errorf("the zip has %d notebooks, and the most is %d", len(found), maxInnerFiles))
	default:
		c.files = append(c.files, found...)
	}
}

// entry returns the file for an entry of a zip, unless that is a folder or clutter.
func (f file) entry(entry *zip.File) (file, bool) {
	name := strings.ReplaceAll(entry.Name, `\`, "/")
	if !utf8.ValidString(name) {
		name, _ = charmap.CodePage437.NewDecoder().String(name) // the format's default, which decodes any bytes
	}
	name = path.Clean("/" + name)
	if entry.FileInfo().IsDir() || name == "/" || slices.ContainsFunc(split(name), isClutter) {
		return file{}, false
	}
	inner := f.below(name)
	inner.isNotebook = isNotebook(inner.name())
	return inner, true
}

var errTooLarge = fmt.Errorf("it is larger than %d MB", MaxFile>>20)

func readEntry(entry *zip.File) ([]byte, error) {
	const encrypted = 1 // a flag
	switch {
	case entry.Flags&encrypted != 0:
		return nil, errors.New("the zip has a password")
	case entry.UncompressedSize64 > MaxFile:
		return nil, errTooLarge
	}
	return readAll(entry.Open())
}

func readAll(r io.ReadCloser, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	defer r.Close()
	data, err := io.ReadAll(io.LimitReader(r, MaxFile+1))
	if len(data) > MaxFile {
		return nil, errTooLarge
	}
	return data, err
}
