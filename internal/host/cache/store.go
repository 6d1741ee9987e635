package cache

import (
	"bytes"
	"cmp"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"gridbook/internal/stamp"
)

// The store is the part of the cache that grows with use: built programs, and
// small notes about builds. Every entry has a checksum, so a damaged one reads
// as absent. The least recently used go when the store outgrows its bound.
const (
	storeDir     = "store"
	sumSuffix    = ".sum"     // ends the key of the note that holds a program's checksum
	defaultBound = 1024 << 20 // the course's two editions take half of it
	blockSize    = 4096       // the least that a file takes on disk
)

// added counts the bytes that this process has stored since it last trimmed.
var added atomic.Int64

// bound returns the store's greatest size in bytes: $GRIDBOOK_CACHE_MB megabytes, or else the default.
func bound() int64 {
	if mb, err := strconv.ParseInt(os.Getenv("GRIDBOOK_CACHE_MB"), 10, 32); err == nil && mb > 0 {
		return mb << 20
	}
	return defaultBound
}

func storePath(name string) string {
	root, _ := Root() // storing reports the error
	return filepath.Join(root, storeDir, name)
}

func programName(key string) string {
	if runtime.GOOS == "windows" {
		return key + ".exe"
	}
	return key + ".bin"
}

// Note returns the data stored under a key.
func Note(key string) (data []byte, ok bool) { return readChecked(storePath(key)) }

// PutNote stores data under a key.
func PutNote(key string, data []byte) error {
	content := withChecksum(data)
	return put(key, int64(len(content)), func(path string) error { return WriteFile(path, content, 0o644) })
}

// HasProgram reports whether an executable, perhaps a damaged one, is stored under a key.
func HasProgram(key string) bool {
	_, err := os.Stat(storePath(programName(key)))
	return err == nil
}

// verified holds the size and time with which this process left each program that it
// found whole. Reading one again would take a tenth of a repeated cell's time.
var verified sync.Map

// Program returns the path of the executable stored under a key.
func Program(key string) (path string, ok bool) {
	want, ok := Note(key + sumSuffix)
	if !ok {
		return "", false
	}
	path = storePath(programName(key))
	info, err := os.Stat(path)
	if err != nil || runtime.GOOS != "windows" && info.Mode()&0o100 == 0 {
		return "", false
	}
	if last, _ := verified.Load(path); last != stamp.Of(info) && !isWholeProgram(path, want) {
		return "", false
	}
	touch(path)
	if info, err = os.Stat(path); err == nil {
		verified.Store(path, stamp.Of(info))
	}
	return path, true
}

// isWholeProgram reports whether an executable has a checksum, and was complete when that was taken.
func isWholeProgram(path string, sum []byte) bool {
	return fileChecksum(path) == string(sum) && !isCutShort(path)
}

// PutProgram moves an executable that was just linked into the store, and returns its new path.
func PutProgram(key, file string) (string, error) {
	info, err := os.Stat(file)
	if err := cmp.Or(err, CheckLinked(file)); err != nil {
		return "", err
	}
	sum := fileChecksum(file) // not from memory: megabytes of garbage for each cell would slow the kernel
	err = put(programName(key), info.Size(), func(path string) error {
		if os.Rename(file, path) == nil {
			return nil
		}
		content, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		if old, err := os.ReadFile(path); runtime.GOOS == "windows" && err == nil && bytes.Equal(old, content) {
			return nil // another process has stored it, and is running it
		}
		return WriteFile(path, content, 0o755) // from another disk
	})
	if err != nil {
		return "", err
	}
	return storePath(programName(key)), PutNote(key+sumSuffix, []byte(sum))
}

// put makes room for an entry, and has write create it.
func put(name string, size int64, write func(path string) error) (err error) {
	if added.Load() > bound()/16 {
		Trim()
	}
	added.Add(size + blockSize)
	for range 3 { // the cache may be deleted at any moment
		if _, err = Dir(storeDir); err != nil {
			continue
		}
		path := storePath(name)
		if info, err := os.Lstat(path); err == nil && info.IsDir() {
			_ = os.RemoveAll(path)
		}
		if err = writeError(write(path)); err == nil {
			return nil
		}
	}
	return err
}

// writeError adds the fix to a failure to write to the cache.
func writeError(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write to the cache (%w): free some space, or set GRIDBOOK_CACHE to another folder", err)
}

// Trim brings the store within its bound, if this process has added to it.
func Trim() {
	if added.Swap(0) == 0 {
		return
	}
	room := bound() - bound()/8 // leave space for what comes before the next trim
	spared := false
	for _, info := range newest(storePath("")) {
		room -= info.Size() + blockSize
		if !spared && strings.HasSuffix(info.Name(), programName("")) {
			spared = true // however large, the newest program may be about to run
		} else if room < 0 {
			_ = os.Remove(storePath(info.Name()))
		}
	}
}

func withChecksum(data []byte) []byte {
	return append([]byte(checksum(bytes.NewReader(data))+"\n"), data...)
}

// withoutChecksum undoes [withChecksum], if the checksum is right.
func withoutChecksum(content []byte) (data []byte, ok bool) {
	sum, data, _ := bytes.Cut(content, []byte("\n"))
	if string(sum) != checksum(bytes.NewReader(data)) {
		return nil, false
	}
	return data, true
}

// readChecked returns the data in a file that holds [withChecksum] of it, and marks the file as used.
func readChecked(path string) (data []byte, ok bool) {
	content, _ := os.ReadFile(path)
	if data, ok = withoutChecksum(content); ok {
		touch(path)
	}
	return data, ok
}

func checksum(r io.Reader) string {
	h := crc32.NewIEEE()
	n, _ := io.Copy(h, r) // a failed read gives a wrong sum
	return fmt.Sprintf("%08x %d", h.Sum32(), n)
}

// fileChecksum returns "" for a file that cannot be opened.
func fileChecksum(path string) string {
	f, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer f.Close()
	return checksum(f)
}

func touch(path string) {
	now := time.Now()
	_ = os.Chtimes(path, now, now)
}
