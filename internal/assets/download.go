package assets

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

const (
	maxDownload     = 16 << 20 // for one file
	downloadTimeout = 90 * time.Second
)

// A downloadError is a package that neither npm nor the CDN gave.
type downloadError struct {
	pkg              *npmPackage
	cdn              string
	fromNPM, fromCDN error
}

func (e *downloadError) Error() string {
	var b strings.Builder
	fmt.Fprintf(&b, "cannot download %s, which only the first run needs\n  from npm: %v\n  from the CDN: %v\n",
		e.pkg.spec(), e.fromNPM, e.fromCDN)
	b.WriteString("To supply every such file, run \"gridbook doctor --prepare\" on a machine with a network, " +
		"and set GRIDBOOK_ASSETS to a copy of the folder \"assets\" in its cache. " +
		"Or put this in such a folder by hand:")
	for _, file := range e.pkg.paths() {
		fmt.Fprintf(&b, "\n  %s as %s", e.pkg.address(e.cdn, file), e.pkg.localName(file))
	}
	return b.String()
}

func (p *npmPackage) address(cdn, file string) string { return cdn + "/" + p.spec() + "/" + file }

// download returns the package's files from npm, or else from the CDN.
func (p *npmPackage) download(ctx context.Context, cdn string) (map[string][]byte, error) {
	files, npmErr := p.try(ctx, p.fromNPM)
	if npmErr == nil {
		return files, nil
	}
	files, cdnErr := p.try(ctx, func(ctx context.Context) (map[string][]byte, error) { return p.fromCDN(ctx, cdn) })
	if cdnErr == nil {
		return files, nil
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return nil, &downloadError{p, cdn, npmErr, cdnErr}
}

// A source gives the files of a package, unchecked.
type source func(context.Context) (map[string][]byte, error)

// try gives one source a bounded time, and checks what it returns.
func (p *npmPackage) try(ctx context.Context, get source) (map[string][]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, downloadTimeout)
	defer cancel()
	files, err := get(ctx)
	if err != nil {
		return nil, err
	}
	for _, file := range p.paths() {
		if err := p.verify(file, files[file]); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
	}
	return files, nil
}

// fromNPM gets the files with npm, which knows the user's registry and proxy.
func (p *npmPackage) fromNPM(ctx context.Context) (map[string][]byte, error) {
	npm, err := exec.LookPath("npm")
	if err != nil {
		return nil, errors.New("it is not installed")
	}
	dir, err := os.MkdirTemp("", "gridbook-npm-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	cmd := exec.CommandContext(ctx, npm, "pack", p.spec(), "--ignore-scripts", "--fetch-retries=0", "--loglevel=error")
	cmd.Dir, cmd.WaitDelay = dir, time.Second
	if out, err := cmd.CombinedOutput(); err != nil {
		first, _, _ := strings.Cut(strings.TrimSpace(string(out)), "\n")
		return nil, fmt.Errorf("%w: %s", err, first)
	}
	// npm names the archive of @scope/name "scope-name-VERSION.tgz".
	name := strings.NewReplacer("@", "", "/", "-").Replace(p.Name)
	archive, err := os.Open(filepath.Join(dir, name+"-"+p.Version+".tgz"))
	if err != nil {
		return nil, err
	}
	defer archive.Close()
	return p.extract(archive)
}

// extract returns the pinned files from the package's gzipped tar archive.
func (p *npmPackage) extract(archive io.Reader) (map[string][]byte, error) {
	unzipped, err := gzip.NewReader(archive)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for entries := tar.NewReader(unzipped); len(files) < len(p.Files); {
		header, err := entries.Next()
		if err != nil {
			return nil, fmt.Errorf("looking for %s in the package: %w", strings.Join(p.paths(), ", "), err)
		}
		if file := strings.TrimPrefix(header.Name, "package/"); p.Files[file] != "" {
			if files[file], err = io.ReadAll(io.LimitReader(entries, maxDownload)); err != nil {
				return nil, err
			}
		}
	}
	return files, nil
}

func (p *npmPackage) fromCDN(ctx context.Context, cdn string) (files map[string][]byte, err error) {
	files = map[string][]byte{}
	for _, file := range p.paths() {
		if files[file], err = fetch(ctx, p.address(cdn, file)); err != nil {
			return nil, err
		}
	}
	return files, nil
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
