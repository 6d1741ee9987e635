package build

import (
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"gridbook/internal/host/cache"
	"gridbook/internal/stamp"
)

// stampOf returns a hash of the files in some folders, and when one last changed.
func stampOf(dirs []string) (hash string, changed time.Time) {
	var parts []string
	for _, dir := range dirs {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			path := filepath.Join(dir, entry.Name())
			if strings.HasSuffix(path, "_test.go") {
				continue
			}
			parts = append(parts, path)
			if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
				if parts = append(parts, contentStamp(path, info)); info.ModTime().After(changed) {
					changed = info.ModTime()
				}
			}
		}
	}
	return cache.Key(parts), changed
}

// stamps holds the last fileStamp of each path.
var stamps sync.Map

type fileStamp struct {
	info  fs.FileInfo
	stamp string
}

const (
	// settleTime is more than the coarsest clock of a file system. A file that is
	// older cannot change and keep its time.
	settleTime = 3 * time.Second
	maxHashed  = 1 << 20 // the time of a larger file stands for its content
)

// contentStamp returns a hash of a file, which it reads only if it may have changed.
func contentStamp(path string, info fs.FileInfo) string {
	if info.Size() > maxHashed {
		return stamp.Of(info)
	}
	if last, ok := stamps.Load(path); ok {
		was := last.(fileStamp).info
		if stamp.Of(was) == stamp.Of(info) && os.SameFile(was, info) {
			return last.(fileStamp).stamp
		}
	}
	settled := time.Since(info.ModTime()) > settleTime
	data, _ := os.ReadFile(path)
	hash := fmt.Sprint(len(data), crc32.ChecksumIEEE(data))
	if settled {
		stamps.Store(path, fileStamp{info, hash})
	}
	return hash
}
