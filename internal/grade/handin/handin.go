// Package handin finds a class's notebooks in files, folders and zips, and tells
// whose each is: by a course site's name for it (sites.go), or else by its path (names.go).
//
// Nothing is unpacked to disk, and no link is followed. A file that cannot be
// used still gives a [HandIn], whose Read says why, so that no student goes missing.
package handin

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"gridbook/internal/lazy"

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

// A Class is all the files that were found.
type Class struct {
	Files []*File

	skip func(path string) bool
	zips []io.Closer
}

// A File is a notebook, or something else that was found.
type File struct {
	Path       string // for people to read; it leads into zips
	IsNotebook bool   // or should have been
	// Read returns the notebook's bytes, or why there are none.
	Read func() ([]byte, error)

	elems   []string // the folders and zips that lead to it from the root, and its name
	depth   int      // how many of them lie at or above the argument that it was found in
	garbled bool     // its name is in an encoding that nothing states
}

// Find searches files, folders and zips. It passes over the files and folders that skip accepts.
func Find(paths []string, skip func(path string) bool) (*Class, error) {
	c := &Class{skip: skip}
	for _, p := range paths {
		if err := c.search(p); err != nil {
			c.Close()
			return nil, err
		}
	}
	// The same file may be named twice, as by "class class/*.ipynb".
	seen := map[string]bool{}
	c.Files = slices.DeleteFunc(c.Files, func(f *File) bool {
		key := strings.Join(f.elems, "/")
		defer func() { seen[key] = true }()
		return seen[key]
	})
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
	top := &File{Path: root, elems: split(abs)}
	if top.depth = len(top.elems); !info.IsDir() {
		c.addFile(top, true)
		return nil
	}
	return fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		f := top.below(name)
		switch {
		case name == ".":
			return err
		case isClutter(entry.Name()) || entry.Type()&fs.ModeSymlink == 0 && c.skip(f.Path):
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

func (f *File) below(name string) *File {
	return &File{
		Path:  filepath.Join(f.Path, name),
		elems: slices.Concat(f.elems, split(name)), depth: f.depth, garbled: f.garbled || !utf8.ValidString(name),
	}
}

func (f *File) name() string { return f.elems[len(f.elems)-1] }

// isClutter reports whether a name is one that systems and Jupyter add by themselves.
func isClutter(name string) bool {
	return strings.HasPrefix(name, ".") && name != ".." && name != "." ||
		slices.Contains([]string{"__MACOSX", "Thumbs.db", "desktop.ini"}, name)
}

// notebookEnding accepts what browsers and mail make of a name too, such as "a.ipynb.txt".
var notebookEnding = lazy.Regexp(`(?i)\.ipynb(\.txt|\.json)?$`)

func isNotebook(name string) bool { return notebookEnding().MatchString(name) }

// documents are the endings of what students hand in by mistake for a notebook.
var documents = strings.Fields(`.7z .desktop .doc .docx .gdoc .go .gz .heic .htm .html .jpeg .jpg .json .lnk .md .mhtml
	.odt .pages .pdf .png .py .rar .rtf .tar .tgz .txt .url .webloc`)

func (f *File) isDocument() bool {
	return slices.Contains(documents, strings.ToLower(path.Ext(f.name())))
}

func isZip(name string) bool { return strings.EqualFold(path.Ext(name), ".zip") }

func (c *Class) refuse(f *File, why error) {
	f.IsNotebook, f.Read = true, func() ([]byte, error) { return nil, why }
	c.Files = append(c.Files, f)
}

// addFile adds a file on disk. One that is named is a hand-in whatever it is called.
func (c *Class) addFile(f *File, named bool) {
	if named && c.skip(f.Path) {
		return
	}
	if !isZip(f.name()) {
		f.IsNotebook = named || isNotebook(f.name())
		f.Read = func() ([]byte, error) { return readAll(os.Open(f.Path)) }
		c.Files = append(c.Files, f)
		return
	}
	z, err := zip.OpenReader(f.Path)
	if z == nil {
		c.refuse(f, fmt.Errorf("the zip is damaged: %w", err))
		return
	}
	c.zips = append(c.zips, z)
	if len(z.File) > maxClassEntries {
		c.refuse(f, fmt.Errorf("the zip has %d files, and the most is %d", len(z.File), maxClassEntries))
		return
	}
	before := len(c.Files)
	for _, entry := range z.File {
		inner, ok := f.entry(entry)
		if !ok {
			continue
		}
		if inner.Read = func() ([]byte, error) { return readEntry(entry) }; isZip(inner.name()) {
			c.addInnerZip(inner)
		} else {
			c.Files = append(c.Files, inner)
		}
	}
	if !slices.ContainsFunc(c.Files[before:], func(f *File) bool { return f.IsNotebook || f.isDocument() }) {
		c.refuse(f, errors.New("the zip has no notebook"))
	}
}

// addInnerZip adds a student's own zip, which a course site has put in the class's.
// It is read again for each notebook, so that a class is never all in memory.
func (c *Class) addInnerZip(f *File) {
	open := func() ([]*zip.File, error) {
		data, err := f.Read()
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
	var found []*File
	for i, entry := range entries {
		if inner, ok := f.entry(entry); ok && inner.IsNotebook {
			inner.Read = func() ([]byte, error) {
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
		c.Files = append(c.Files, found...)
	}
}

// entry returns the file for an entry of a zip, unless that is a folder or clutter.
func (f *File) entry(entry *zip.File) (*File, bool) {
	name, sure := entryName(entry)
	name = path.Clean("/" + strings.ReplaceAll(name, `\`, "/"))
	if entry.FileInfo().IsDir() || name == "/" || slices.ContainsFunc(split(name), isClutter) {
		return nil, false
	}
	inner := f.below(name)
	inner.IsNotebook, inner.garbled = isNotebook(inner.name()), inner.garbled || !sure
	return inner, true
}

// entryName returns an entry's name, and whether the zip says how it is spelled. Old
// zips have it in the code page of the machine that made them, and some add it in
// UTF-8 as Info-ZIP's Unicode Path field: a version, the checksum of the other name, and the name.
func entryName(entry *zip.File) (name string, sure bool) {
	const unicodePath = 0x7075
	start := binary.LittleEndian.AppendUint32([]byte{1}, crc32.ChecksumIEEE([]byte(entry.Name)))
	for extra := entry.Extra; len(extra) >= 4; {
		tag, size := binary.LittleEndian.Uint16(extra), int(binary.LittleEndian.Uint16(extra[2:]))
		end := min(4+size, len(extra))
		name, ok := bytes.CutPrefix(extra[4:end], start)
		if ok && tag == unicodePath && len(name) > 0 && utf8.Valid(name) {
			return string(name), true
		}
		extra = extra[end:]
	}
	if utf8.ValidString(entry.Name) {
		return entry.Name, true
	}
	name, _ = charmap.CodePage437.NewDecoder().String(entry.Name) // the format's default, which decodes any bytes
	return name, false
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
