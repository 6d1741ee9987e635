// Package stamp tells whether a file has changed, without reading it.
package stamp

import (
	"fmt"
	"io/fs"
	"os"
)

// Of returns text that changes with a file's size or time. Two writes within one
// tick of the file system's clock may leave it the same.
func Of(info fs.FileInfo) string { return fmt.Sprintln(info.Size(), info.ModTime().UnixNano()) }

// File is [Of] for the file at a path. It is empty if there is none.
func File(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return path + " " + Of(info)
}
