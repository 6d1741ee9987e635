package handout

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"gridbook/internal/notebook"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/jupytext"
	"gridbook/internal/text"
)

// maxNesting is how many archives may lie one inside the other, as a tar does in a gz.
const maxNesting = 4

// unpackers holds, by extension, what calls visit for each file in an archive.
var unpackers = map[string]func(name string, data []byte, visit visitor) error{
	".zip": unzip, ".tar": untar, ".gz": gunzip, ".tgz": gunzip,
}

type visitor func(name string, content io.Reader)

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

// A search looks for secrets in an archive. One that has any is refused rather
// than stripped, since its other readers may rely on its very bytes.
type search struct {
	unpacked int64
	secret   error // the first that was found
	doubt    error // why the first part that was not searched could not be
}

func (s *search) giveUp(name string, err error) {
	if s.doubt == nil && err != nil {
		s.doubt = fmt.Errorf("%s was not searched for solutions: %w", name, err)
	}
}

func (s *search) file(name string, data []byte, depth int) {
	switch unpack := unpackers[extension(name)]; {
	case unpack == nil:
		s.secret = cmp.Or(s.secret, s.secretIn(name, data))
	case depth == maxNesting:
		s.giveUp(name, errors.New("archives are nested too deep"))
	default:
		s.giveUp(name, unpack(name, data, func(member string, content io.Reader) {
			data, err := s.read(content)
			s.giveUp(name+"/"+member, err)
			// A Mac adds a file of its own beside each, under the same extension.
			if err == nil && !strings.HasPrefix(path.Base(member), "._") {
				s.file(name+"/"+member, data, depth+1)
			}
		}))
	}
}

// read unpacks a file, within the limits.
func (s *search) read(content io.Reader) ([]byte, error) {
	if s.unpacked > maxHeldInAll {
		return nil, fmt.Errorf("the archive unpacks to more than %d MB", maxHeldInAll>>20)
	}
	data, err := io.ReadAll(io.LimitReader(content, maxHeld+1))
	if s.unpacked += int64(len(data)); len(data) > maxHeld {
		return nil, fmt.Errorf("it is larger than %d MB", maxHeld>>20)
	}
	return data, err
}

func (s *search) secretIn(name string, data []byte) error {
	found := &text.Error{File: name, Line: 1, Msg: "this file has a solution or another secret, " +
		"which cannot be stripped inside an archive: hand out the files themselves"}
	if notebook.HasExtension(name) && (!notebook.IsMarkdown(name) || jupytext.HasFrontMatter(data)) {
		nb, err := notebook.Parse(name, data)
		if s.giveUp(name, err); err == nil && edition.Differ(nb) {
			return found
		}
		return nil
	}
	stripped, err := edition.ApplyToFile(name, data)
	if err == nil && !bytes.Equal(data, stripped) {
		return found
	}
	return err
}

func unzip(_ string, data []byte, visit visitor) error {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return err
	}
	for _, f := range archive.File {
		content, openErr := f.Open()
		if err = cmp.Or(err, openErr); openErr == nil {
			visit(f.Name, content)
			_ = content.Close() // it was only read
		}
	}
	return err
}

func untar(_ string, data []byte, visit visitor) error {
	for archive := tar.NewReader(bytes.NewReader(data)); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		visit(header.Name, archive)
	}
}

func gunzip(name string, data []byte, visit visitor) error {
	content, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return err
	}
	inner := strings.TrimSuffix(path.Base(name), path.Ext(name))
	if extension(name) == ".tgz" {
		inner += ".tar"
	}
	visit(inner, content)
	return nil
}
