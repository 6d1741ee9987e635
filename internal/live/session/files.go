//go:build js && wasm

package main

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"syscall/js"

	"gridbook/internal/cell"
)

// The folders that programs find beside the lesson's. All last until the page is left.
const (
	tempDir   = "/tmp"
	valuesDir = "/kept"
)

// files returns the Map of ../web/run/programs.js, from a path without its first slash to a file's
// bytes, or to null for a folder.
func files() js.Value { return host.Get("programs").Get("files") }

func fileKey(name string) string { return strings.TrimPrefix(path.Clean(name), "/") }

func makeFolder(name string) { files().Call("set", fileKey(name), nil) }

func readFile(name string) ([]byte, error) {
	content := files().Call("get", fileKey(name))
	if !content.Truthy() {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return goBytes(content), nil
}

// A fileWriter serves %%writefile, for cells that run in a folder.
type fileWriter struct{ dir string }

func (w fileWriter) write(name string, data []byte, appending bool) error {
	if !path.IsAbs(name) {
		name = path.Join(w.dir, name)
	}
	if files().Call("get", fileKey(name)).IsNull() {
		return errors.New("it is a folder")
	}
	if old, err := readFile(name); err == nil && appending {
		data = append(old, data...)
	}
	files().Call("set", fileKey(name), jsBytes(data))
	return nil
}

// A store is the [engine.Store] of a page, where programs keep values.
type store struct{}

func (store) Dir() string                          { return valuesDir }
func (store) ReadFile(name string) ([]byte, error) { return readFile(path.Join(valuesDir, name)) }
func (store) Remove(name string)                   { files().Call("delete", fileKey(path.Join(valuesDir, name))) }

// unneeded returns the keys of the store's files that a program does not load. They may be large.
func (store) unneeded(p *cell.Program) (keys []string) {
	all := js.Global().Get("Array").Call("from", files().Call("keys"))
	for i := range all.Length() {
		key := all.Index(i).String()
		dir, name := path.Split(key)
		loads := slices.ContainsFunc(p.Loads, func(v *cell.Value) bool { return v.File.Name == name })
		if fileKey(dir) == fileKey(valuesDir) && !loads {
			keys = append(keys, key)
		}
	}
	return keys
}
