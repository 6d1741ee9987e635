package live

import (
	"archive/zip"
	"bytes"
	"context"
	"io"
	"os"
	"path/filepath"
	"time"

	"gridbook/internal/host/cache"
)

// keptBuilds is how many builds of each kind stay in the cache.
const keptBuilds = 4

// cached returns the parts that build makes. They stay in the cache under a kind
// and a key, as a zip file, whose checksums turn damage into another build.
func cached(ctx context.Context, kind, key string, build func() ([]Part, error)) ([]Part, error) {
	dir, err := cache.Dir("live", kind)
	if err != nil {
		return nil, err
	}
	unlock, err := cache.Lock(ctx, "live-"+kind)
	if err != nil {
		return nil, err
	}
	defer unlock()
	path := filepath.Join(dir, key+".zip")
	if parts, err := readParts(path); err == nil {
		_ = os.Chtimes(path, time.Time{}, time.Now()) // Only the order of pruning depends on it.
		return parts, nil
	}
	parts, err := build()
	if err != nil {
		return nil, err
	}
	cache.Prune(dir, keptBuilds-1)
	return parts, writeParts(path, parts)
}

func readParts(path string) ([]Part, error) {
	archive, err := zip.OpenReader(path)
	if err != nil {
		return nil, err
	}
	defer archive.Close()
	var parts []Part
	for _, f := range archive.File {
		r, err := f.Open()
		if err != nil {
			return nil, err
		}
		var data bytes.Buffer
		data.Grow(int(min(f.UncompressedSize64, 2*maxPartData)) + bytes.MinRead)
		if _, err := io.Copy(&data, r); err != nil {
			return nil, err
		}
		parts = append(parts, Part{f.Name, data.Bytes()})
	}
	return parts, nil
}

func writeParts(path string, parts []Part) error {
	var b bytes.Buffer
	archive := zip.NewWriter(&b)
	for _, part := range parts {
		w, err := archive.CreateHeader(&zip.FileHeader{Name: part.Name, Method: zip.Store})
		if err != nil {
			return err
		}
		if _, err := w.Write(part.Data); err != nil {
			return err
		}
	}
	if err := archive.Close(); err != nil {
		return err
	}
	return cache.WriteFile(path, b.Bytes(), 0o644)
}
