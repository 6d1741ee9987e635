package live

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"runtime"
	"slices"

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

// pack returns files with their contents gzipped, in the order of their names.
func pack(contents map[string][]byte) ([]file, error) {
	files := make([]file, len(contents))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, name := range slices.Sorted(maps.Keys(contents)) {
		group.Go(func() error {
			zipped, err := cache.Gzip(contents[name])
			files[i] = file{name, zipped}
			return err
		})
	}
	return files, group.Wait()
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
