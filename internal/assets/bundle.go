package assets

import (
	"context"
	"encoding/json"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"gridbook/internal/host/cache"
	"gridbook/internal/host/library"
	"gridbook/internal/lazy"
)

// The modules that have no file. runtime/modules.d.ts describes them.
const (
	stylesModule   = "gridbook:styles"
	wasmExecModule = "gridbook:wasm_exec"
)

// A bundle is ES modules made into one classic script.
type bundle struct {
	Script  string
	Credits string // comments that name the third-party code in it
}

// Bundle returns a module, by its path below internal, with all that it imports, as one
// classic script. It is for files that go beside the pages.
func (s *Store) Bundle(ctx context.Context, entry string) (string, error) {
	support, err := s.wasmExec(ctx)
	if err != nil {
		return "", err
	}
	b, err := s.bundle(ctx, map[string]string{wasmExecModule: support}, entry)
	return b.Credits + b.Script, err
}

// bundle returns a script that runs the entries in order, from the cache if no
// source has changed. generated holds the modules that have no file.
func (s *Store) bundle(ctx context.Context, generated map[string]string, entries ...string) (b bundle, err error) {
	sources, err := library.SourceHash(s.library, library.Scripts...) // with go.mod, for the version of esbuild
	if err != nil {
		return bundle{}, err
	}
	note, err := cache.Noted(cache.Key("bundle", sources, packagesJSON, entries, generated), func() ([]byte, error) {
		linked, err := link(ctx, s, generated, entries)
		if err != nil {
			return nil, err
		}
		return json.Marshal(linked)
	})
	if err == nil {
		err = json.Unmarshal(note, &b)
	}
	return b, err
}

// web returns the folder from which modules are named.
func (s *Store) web() fs.FS { return os.DirFS(filepath.Join(s.library, "internal")) }

// cssImport matches a line by which a style sheet takes in one of another folder.
var cssImport = lazy.Regexp(`(?m)^@import "(.+)";`)

// styles returns the module that holds all the CSS of a part, after what that imports.
func (s *Store) styles(ctx context.Context, p part) (string, error) {
	names, err := fs.Glob(s.web(), p.folder+"/*.css")
	if err != nil {
		return "", err
	}
	var css []byte
	for _, name := range p.styles {
		pkg := findPackage(name)
		files, err := s.files(ctx, pkg)
		if err != nil {
			return "", err
		}
		css = append(css, files[pkg.Style]...)
	}
	for _, name := range names {
		data, err := fs.ReadFile(s.web(), name)
		if err != nil {
			return "", err
		}
		for _, match := range cssImport().FindAllSubmatch(data, -1) {
			imported, err := fs.ReadFile(s.web(), path.Join(p.folder, string(match[1])))
			if err != nil {
				return "", err
			}
			css = append(css, imported...)
		}
		css = append(css, cssImport().ReplaceAll(data, nil)...)
	}
	quoted, err := json.Marshal(string(css))
	return "export default " + string(quoted), err
}
