package assets

import (
	"context"
	"crypto/sha256"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync"

	"gridbook/internal/host/cache"
)

// An npmPackage is an entry of packages.json: the files that gridbook takes from
// a third party's package. It has a Script or a Module.
type npmPackage struct {
	Name, Version, Licence string

	Script string            // a classic script, for a part's scripts
	Module string            // the ES module that an import of Name means
	Style  string            // a style sheet that goes with it
	Files  map[string]string // the SHA-256 of each file, by its path in the package
}

//go:embed packages.json
var packagesJSON []byte

// pinned returns all the third-party code.
var pinned = sync.OnceValue(func() (packages []*npmPackage) {
	if err := json.Unmarshal(packagesJSON, &packages); err != nil {
		panic("packages.json: " + err.Error())
	}
	return packages
})

// findPackage returns the pinned package of a name, or nil.
func findPackage(name string) *npmPackage {
	for _, p := range pinned() {
		if p.Name == name {
			return p
		}
	}
	return nil
}

func (p *npmPackage) spec() string { return p.Name + "@" + p.Version }

func (p *npmPackage) paths() []string { return slices.Sorted(maps.Keys(p.Files)) }

func (p *npmPackage) credit() string { return "/*! " + p.spec() + ", " + p.Licence + " licence */\n" }

// wrap returns the package's script so that it sets its global even on a page
// with a module loader, such as RequireJS. In a function, its "var" would be local.
func (p *npmPackage) wrap(script []byte) string {
	return fmt.Sprintf("{let define,exports,module;%s\n}\n", script)
}

// localName returns where a file is in $GRIDBOOK_ASSETS, and in the cache. A
// script has a telling name of its own, but most modules are "index.js".
func (p *npmPackage) localName(file string) string {
	if file == p.Script {
		return path.Base(file)
	}
	return filepath.Join(p.Name, file)
}

// files returns a package's files from the first place that has them:
// $GRIDBOOK_ASSETS, the cache, npm, the CDN.
func (s *Store) files(ctx context.Context, p *npmPackage) (map[string][]byte, error) {
	return s.packages.get(ctx, p.Name, func() (map[string][]byte, error) {
		files, err := p.local()
		if files != nil || err != nil {
			return files, err
		}
		if files, err = p.download(ctx, s.cdn); err != nil {
			return nil, err
		}
		return files, p.keep(files)
	})
}

// local returns the package's files if all are on this machine, and else nil.
func (p *npmPackage) local() (map[string][]byte, error) {
	files := map[string][]byte{}
	for _, file := range p.paths() {
		data, err := p.localFile(file)
		if data == nil {
			return nil, err
		}
		files[file] = data
	}
	return files, nil
}

// localFile returns one file, or nil. A damaged copy in the cache counts as none,
// but one that the user supplied is an error.
func (p *npmPackage) localFile(file string) ([]byte, error) {
	if dir := os.Getenv("GRIDBOOK_ASSETS"); dir != "" {
		supplied := filepath.Join(dir, p.localName(file))
		data, err := p.read(supplied, file)
		if err == nil {
			return data, nil
		}
		if !errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("%s (from GRIDBOOK_ASSETS): %w; replace it with %s of the npm package %s",
				supplied, err, file, p.spec())
		}
	}
	root, err := cache.Root()
	if err != nil {
		return nil, err
	}
	if data, err := p.read(filepath.Join(root, "assets", p.localName(file)), file); err == nil {
		return data, nil
	}
	return nil, nil
}

// read returns what is at a path, which must be the given file of the package.
func (p *npmPackage) read(at, file string) ([]byte, error) {
	data, err := os.ReadFile(at)
	if err != nil {
		return nil, err
	}
	return data, p.verify(file, data)
}

func (p *npmPackage) verify(file string, data []byte) error {
	if sum := fmt.Sprintf("%x", sha256.Sum256(data)); sum != p.Files[file] {
		return fmt.Errorf("its SHA-256 is %s, expected %s", sum, p.Files[file])
	}
	return nil
}

// keep puts the files in the cache.
func (p *npmPackage) keep(files map[string][]byte) error {
	dir, err := cache.Dir("assets")
	if err != nil {
		return err
	}
	for file, data := range files {
		if err := cache.WriteFile(filepath.Join(dir, p.localName(file)), data, 0o644); err != nil {
			return err
		}
	}
	return nil
}
