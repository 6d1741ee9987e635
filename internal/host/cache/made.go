package cache

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
)

// Key names what is made from some inputs.
func Key(inputs ...any) string {
	return fmt.Sprintf("%.16x", sha256.Sum256(fmt.Appendf(nil, "%q", inputs)))
}

// Noted returns what build makes, from the store if it is there. It is for work
// of a second or less, which may be lost.
func Noted(key string, build func() ([]byte, error)) ([]byte, error) {
	if data, ok := Note(key); ok {
		return data, nil
	}
	data, err := build()
	if err == nil {
		_ = PutNote(key, data) // only time is lost without it
	}
	return data, err
}

// keptBuilds is how many builds of each kind stay in the cache.
const keptBuilds = 4

// Built is [Noted] for work of minutes. One process does it while others wait, and
// the result stays outside the store, so that a day of cells cannot push it out.
func Built(ctx context.Context, kind, key string, build func() ([]byte, error)) ([]byte, error) {
	dir, err := Dir("builds", kind)
	if err != nil {
		return nil, err
	}
	unlock, err := Lock(ctx, "build-"+kind)
	if err != nil {
		return nil, err
	}
	defer unlock()
	path := filepath.Join(dir, key)
	if data, ok := readChecked(path); ok {
		return data, nil
	}
	data, err := build()
	if err != nil {
		return nil, err
	}
	Prune(dir, keptBuilds-1)
	return data, WriteFile(path, withChecksum(data), 0o644)
}

// Gzip compresses data, or finds it so in the store.
func Gzip(data []byte) ([]byte, error) {
	return Noted(Key("gzip", runtime.Version(), sha256.Sum256(data)), func() ([]byte, error) {
		var b bytes.Buffer
		zip, _ := gzip.NewWriterLevel(&b, 7) // The level is valid. Higher ones take thrice as long, and save 1%.
		_, err := zip.Write(data)
		err = errors.Join(err, zip.Close())
		return b.Bytes(), err
	})
}
