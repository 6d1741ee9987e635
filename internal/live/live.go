// Package live builds what a live page needs to compile and run Go by itself:
//
//   - Go's compiler and linker, for wasip1;
//   - the compiled packages of the library and of a student's standard library;
//   - the kernel's session, for js, with the workers around it (internal/live/web/run);
//   - for each lesson, the other packages that it imports, and its data files.
//
// All of it goes in a site's [Folder] as parts, which the pages share. The first
// three are built once and kept in the cache. The same sources and the same
// version of Go give the same bytes.
package live

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gridbook/internal/assets"
	"gridbook/internal/engine/native"
	"gridbook/internal/host/cache"
	"gridbook/internal/host/library"
	"gridbook/internal/host/toolchain"
	"gridbook/internal/live/index"
	"gridbook/internal/live/unwind"
)

// format changes whenever the same sources would give other parts.
const format = "4"

const (
	sessionPackage = "internal/live/session"
	workerModule   = "live/web/run/worker.js"
)

// standard lists what a student of algorithms reaches for. With all that these and the
// library import, it leaves a course some room under a site's limit of 40 MB.
var standard = strings.Fields(`bufio bytes cmp container/heap container/list container/ring context
	encoding/base64 encoding/binary encoding/csv encoding/hex encoding/json errors flag fmt
	hash/crc32 hash/fnv hash/maphash html image image/color image/draw image/png io io/fs io/ioutil iter log
	maps math math/big math/bits math/cmplx math/rand math/rand/v2 os path path/filepath reflect regexp
	runtime runtime/debug slices sort strconv strings sync sync/atomic text/scanner text/tabwriter
	text/template time unicode unicode/utf16 unicode/utf8`)

// basePackages returns what every toolchain has, beside the packages that need no import line.
func basePackages() []string {
	packages := append(slices.Clone(standard), unwind.Package)
	for _, dir := range library.Public {
		packages = append(packages, "gridbook/"+dir+"/...") // with those that only the engine imports
	}
	return packages
}

// A Toolchain is what all the pages of a site share. It is safe for concurrent use.
type Toolchain struct {
	version  string // of gridbook
	goTool   *toolchain.Toolchain
	parts    []Part
	manifest manifest
}

// A manifest says which packages a build has.
type manifest struct {
	Roots    []string          // those that were asked for
	Archives map[string]string // a hash of each package's archive, by path
}

// manifestName is the name under which a manifest is cached beside the parts. No site gets it.
const manifestName = "manifest.json"

// Prepare returns the toolchain, from the cache if it can. A first build takes
// minutes, and calls progress, which may be nil, with a share from 0 to 100.
func Prepare(ctx context.Context, config native.Config, progress func(what string, percent int)) (*Toolchain, error) {
	t, err := prepare(ctx, config, progress)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil:
		return nil, fmt.Errorf("building Go for live pages: %w", err)
	}
	return t, nil
}

func prepare(ctx context.Context, config native.Config, progress func(string, int)) (*Toolchain, error) {
	tc, err := toolchain.Find(ctx, config.Library, os.Environ())
	if err != nil {
		return nil, err
	}
	config.Dir = os.TempDir() // which is in no module, so that only shared packages are found
	session, err := native.New(config)
	if err != nil {
		return nil, err
	}
	defer session.Close()
	b := builder{session: session, progress: progress}
	t := &Toolchain{version: config.Version, goTool: tc}

	// The worker may need a download, so it goes first: a failure then comes at once.
	worker, err := assets.New(config.Library).Bundle(ctx, workerModule)
	if err != nil {
		return nil, err
	}
	zippedWorker, err := cache.Gzip([]byte(worker))
	if err != nil {
		return nil, err
	}
	tools, err := cached(ctx, "tools", cache.Key(format, tc.Version), func() ([]Part, error) { return b.tools(ctx) })
	if err != nil {
		return nil, err
	}
	sources, err := library.SourceHash(config.Library, append(slices.Clip(library.Public), sessionPackage)...)
	if err != nil {
		return nil, err
	}
	key := cache.Key(format, tc.Version, basePackages(), sources)
	packages, err := cached(ctx, "library", key, func() ([]Part, error) { return t.library(ctx, b) })
	if err != nil {
		return nil, err
	}

	t.parts = slices.Concat(tools, packages[1:], split("worker", file{"worker.js", zippedWorker}))
	return t, json.Unmarshal(packages[0].Data, &t.manifest)
}

// tools returns the parts that hold the compiler and the linker.
func (b builder) tools(ctx context.Context) ([]Part, error) {
	b = b.stage("Building Go's compiler for the browser", 0, 70)
	files, err := b.programs(ctx, "wasip1", "cmd/compile", "cmd/link")
	return split("tools", files...), err
}

// library returns a manifest, and then the parts that hold the packages and the session.
func (t *Toolchain) library(ctx context.Context, b builder) ([]Part, error) {
	compiler, err := b.session.Compiler(ctx)
	if err != nil {
		return nil, err
	}
	names, err := b.session.Packages(ctx)
	if err != nil {
		return nil, err
	}
	roots := basePackages()
	for _, paths := range names {
		for _, path := range paths {
			// GoNB's packages are large, so only the lessons that use them carry them.
			if !t.isStandard(path) && !slices.Contains(library.GoNBPackages, path) {
				roots = append(roots, path)
			}
		}
	}
	slices.Sort(roots)

	packages, err := b.stage("Compiling the library for the browser", 70, 88).list(ctx, roots)
	if err != nil {
		return nil, err
	}
	m := manifest{Roots: roots, Archives: map[string]string{}}
	for _, p := range packages {
		if p.Error != nil {
			return nil, fmt.Errorf("%s: %s", p.ImportPath, p.Error.Err)
		}
		m.Archives[p.ImportPath] = p.id()
	}
	x := index.Index{Go: t.goTool.Version, Names: names, Packages: describe(packages, roots, compiler.Catalog(ctx))}
	files, err := packPackages(packages, index.LibraryFile, x, map[string][]byte{})
	if err != nil {
		return nil, err
	}
	session, err := b.stage("Building the kernel for the browser", 88, 100).programs(ctx, "js", "./"+sessionPackage)
	if err != nil {
		return nil, err
	}
	data, err := json.Marshal(m)
	first := []Part{{manifestName, data}}
	return slices.Concat(first, split("library", files...), split("session", session...)), err
}

func (t *Toolchain) isStandard(path string) bool {
	info, err := os.Stat(filepath.Join(t.goTool.Root, "src", filepath.FromSlash(path)))
	return err == nil && info.IsDir()
}
