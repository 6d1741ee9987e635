package cache

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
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

const (
	buildsDir  = "builds"
	keptBuilds = 4 // of each kind
)

// Built is [Noted] for work of minutes. One process does it while others wait, and
// the result stays outside the store, so that a day of cells cannot push it out.
func Built(ctx context.Context, kind, key string, build func() ([]byte, error)) ([]byte, error) {
	dir, err := Dir(buildsDir, kind)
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
	return data, writeError(WriteFile(path, withChecksum(data), 0o644))
}

// BuiltFolder is [Built] for programs that must keep their names. build fills the folder that
// it is given, and BuiltFolder returns that folder.
func BuiltFolder(ctx context.Context, kind, key string, build func(dir string) error) (string, error) {
	builds, err := Dir(buildsDir, kind)
	if err != nil {
		return "", err
	}
	unlock, err := Lock(ctx, "build-"+kind)
	if err != nil {
		return "", err
	}
	defer unlock()
	dir := filepath.Join(builds, key)
	if isWholeFolder(dir) {
		touch(dir)
		return dir, nil
	}
	if err := errors.Join(os.RemoveAll(dir), os.Mkdir(dir, 0o755)); err != nil {
		return "", err
	}
	if err := build(dir); err != nil {
		return "", errors.Join(err, os.RemoveAll(dir))
	}
	Prune(builds, keptBuilds)
	return dir, writeError(WriteFile(filepath.Join(dir, sumsName), folderSums(dir), 0o644))
}

// sumsName is the file, written last, that holds the checksums of a built folder.
const sumsName = "checksums.txt"

func isWholeFolder(dir string) bool {
	want, err := os.ReadFile(filepath.Join(dir, sumsName))
	return err == nil && bytes.Equal(want, folderSums(dir))
}

// folderSums returns the name, the owner's right to run, and the checksum of each file in a built folder.
func folderSums(dir string) []byte {
	sums := []byte("version 1\n")
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && entry.Name() != sumsName {
			sum := fileChecksum(filepath.Join(dir, entry.Name()))
			sums = fmt.Appendln(sums, entry.Name(), info.Mode()&0o100 != 0, sum)
		}
	}
	return sums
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
