package live

import (
	"crypto/sha256"
	"fmt"
	"runtime"

	"golang.org/x/sync/errgroup"

	"gridbook/internal/host/cache"
)

// Folder is where in a site the parts go.
const Folder = "live"

// maxPartData is the most bytes that a part holds. Static hosts take 20 MB; smaller
// parts move the page's progress bar more evenly, and hold up the page for less long.
const maxPartData = 4 << 20

// A Part is one file in a site's [Folder].
type Part struct {
	Name string // with a hash of the data, so that a page never takes another export's part
	Data []byte
}

// A file is one file of the toolchain, as a page finds it.
type file struct {
	name   string
	zipped []byte
}

// pack returns files with their contents gzipped. It takes them
// from read, which it calls from several goroutines.
func pack(names []string, read func(name string) ([]byte, error)) ([]file, error) {
	files := make([]file, len(names))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, name := range names {
		group.Go(func() error {
			data, err := read(name)
			if err != nil {
				return err
			}
			zipped, err := cache.Gzip(data)
			files[i] = file{name, zipped}
			return err
		})
	}
	return files, group.Wait()
}

// packOne is [pack] for one file.
func packOne(name string, data []byte) (file, error) {
	zipped, err := cache.Gzip(data)
	return file{name, zipped}, err
}

// split returns the parts that hold some files, in order. A file may span several.
func split(label string, files ...file) []Part {
	var parts []Part
	var pieces []piece
	room := maxPartData
	finish := func() {
		data := script(pieces)
		parts = append(parts, Part{fmt.Sprintf("%s-%.8x.js", label, sha256.Sum256(data)), data})
		pieces, room = nil, maxPartData
	}
	for _, f := range files {
		for offset := 0; offset < len(f.zipped); {
			size := min(len(f.zipped)-offset, room)
			pieces = append(pieces, piece{f.name, offset, f.zipped[offset : offset+size]})
			offset += size
			if room -= size; room == 0 {
				finish()
			}
		}
	}
	if pieces != nil {
		finish()
	}
	return parts
}
