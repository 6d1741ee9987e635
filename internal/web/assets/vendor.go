package assets

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"gridbook/internal/host/cache"
)

// A vendored file is third-party code from the dist folder of an npm package.
type vendored struct {
	name, version string // of the package; the file sets a global of that name
	file, sha256  string
	licence       string
}

var (
	echarts = vendored{"echarts", "5.6.0", "echarts.min.js",
		"bf4a223524e40b77c304bec67e1222cf551f14880cf42c69dc046558e11c07b1", "Apache-2.0"}
	temml = vendored{"temml", "0.13.5", "temml.min.js",
		"1ab19148afe0dbc836b7a74f344071b3f3a70a7a8259ae4049e76894fcdf8d95", "MIT"}
)

const (
	maxDownload     = 16 << 20
	downloadTimeout = 90 * time.Second
)

func (v *vendored) spec() string { return v.name + "@" + v.version }

func (v *vendored) address(cdn string) string { return cdn + "/" + v.spec() + "/dist/" + v.file }

// script returns the file wrapped so that it sets its global even on a page
// with a module loader, such as RequireJS.
func (v *vendored) script(ctx context.Context, cdn string) (string, error) {
	data, err := v.get(ctx, cdn)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("(function(define,exports,module){%s\n;self.%s=%[2]s}).call(self);\n", data, v.name), nil
}

func (v *vendored) credit() string { return "/*! " + v.spec() + ", " + v.licence + " licence */\n" }

// get returns the file from the first place that has it: $GRIDBOOK_ASSETS, the
// cache, npm, the CDN.
func (v *vendored) get(ctx context.Context, cdn string) ([]byte, error) {
	if data, err := v.local(); data != nil || err != nil {
		return data, err
	}
	data, npmErr := v.download(ctx, v.fromNPM)
	if npmErr == nil {
		return data, v.keep(data)
	}
	data, cdnErr := v.download(ctx, func(ctx context.Context) ([]byte, error) { return fetch(ctx, v.address(cdn)) })
	if cdnErr == nil {
		return data, v.keep(data)
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return nil, fmt.Errorf("cannot download %s, which only the first run needs\n  from npm: %w\n  from the CDN: %w\n"+
		"To supply the files by hand, save these two in a folder, and set GRIDBOOK_ASSETS to that folder:\n  %s\n  %s",
		v.file, npmErr, cdnErr, echarts.address(cdn), temml.address(cdn))
}

// local returns the file if it is on this machine, and else nil. A damaged copy
// in the cache counts as none, but one that the user supplied is an error.
func (v *vendored) local() ([]byte, error) {
	if dir := os.Getenv("GRIDBOOK_ASSETS"); dir != "" {
		path := filepath.Join(dir, v.file)
		data, err := os.ReadFile(path)
		if err == nil {
			err = v.verify(data)
		}
		if err == nil {
			return data, nil
		}
		if !errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("%s (from GRIDBOOK_ASSETS): %w; replace it with dist/%s of the npm package %s",
				path, err, v.file, v.spec())
		}
	}
	root, err := cache.Root()
	if err != nil {
		return nil, err
	}
	if data, err := os.ReadFile(filepath.Join(root, "assets", v.file)); err == nil && v.verify(data) == nil {
		return data, nil
	}
	return nil, nil
}

func (v *vendored) verify(data []byte) error {
	if sum := fmt.Sprintf("%x", sha256.Sum256(data)); sum != v.sha256 {
		return fmt.Errorf("its SHA-256 is %s, expected %s", sum, v.sha256)
	}
	return nil
}

// keep puts the file in the cache.
func (v *vendored) keep(data []byte) error {
	dir, err := cache.Dir("assets")
	if err != nil {
		return err
	}
	return cache.WriteFile(filepath.Join(dir, v.file), data, 0o644)
}

// download gives one source a bounded time, and checks what it returns.
func (v *vendored) download(ctx context.Context, source func(context.Context) ([]byte, error)) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, downloadTimeout)
	defer cancel()
	data, err := source(ctx)
	if err != nil {
		return nil, err
	}
	return data, v.verify(data)
}

// fromNPM gets the file with npm, which knows the user's registry and proxy.
func (v *vendored) fromNPM(ctx context.Context) ([]byte, error) {
	npm, err := exec.LookPath("npm")
	if err != nil {
		return nil, errors.New("it is not installed")
	}
	dir, err := os.MkdirTemp("", "gridbook-npm-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	cmd := exec.CommandContext(ctx, npm, "pack", v.spec(), "--ignore-scripts", "--fetch-retries=0", "--loglevel=error")
	cmd.Dir, cmd.WaitDelay = dir, time.Second
	if out, err := cmd.CombinedOutput(); err != nil {
		first, _, _ := strings.Cut(strings.TrimSpace(string(out)), "\n")
		return nil, fmt.Errorf("%w: %s", err, first)
	}
	archive, err := os.Open(filepath.Join(dir, v.name+"-"+v.version+".tgz"))
	if err != nil {
		return nil, err
	}
	defer archive.Close()
	return extract(archive, "package/dist/"+v.file)
}

// extract returns one file of a gzipped tar archive.
func extract(archive io.Reader, name string) ([]byte, error) {
	unzipped, err := gzip.NewReader(archive)
	if err != nil {
		return nil, err
	}
	for files := tar.NewReader(unzipped); ; {
		header, err := files.Next()
		if err != nil {
			return nil, fmt.Errorf("looking for %s in the package: %w", name, err)
		}
		if header.Name == name {
			return io.ReadAll(io.LimitReader(files, maxDownload))
		}
	}
}

func fetch(ctx context.Context, address string) ([]byte, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return nil, errors.New(resp.Status)
	}
	return io.ReadAll(io.LimitReader(resp.Body, maxDownload))
}
