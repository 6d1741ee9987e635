package assets

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"gridbook/internal/host/cache"
	"gridbook/internal/host/library"
	"gridbook/internal/host/toolchain"
)

const (
	wasmPackage = "./internal/web/wasm"
	// keptBuilds is how many versions of the WebAssembly stay in the cache.
	keptBuilds = 4
)

// buildFlags keep the machine's paths and the checkout's state out of the bytes.
var buildFlags = []string{"-trimpath", "-buildvcs=false", "-ldflags=-s -w -buildid="}

// wasmExec returns the script that Go's WebAssembly needs around it in a browser.
func (s *Store) wasmExec(ctx context.Context) (string, error) {
	tools, err := toolchain.Find(ctx, s.library, os.Environ())
	if err != nil {
		return "", fmt.Errorf("building the browser runtime: %w", err)
	}
	support, err := os.ReadFile(filepath.Join(tools.Root, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return "", fmt.Errorf("this Go installation lacks its WebAssembly support: %w", err)
	}
	return string(support), nil
}

// solvers returns the solvers as gzipped WebAssembly, from the cache if their
// sources are as they were.
func (s *Store) solvers(ctx context.Context) ([]byte, error) {
	tools, err := toolchain.Find(ctx, s.library, os.Environ())
	if err != nil {
		return nil, fmt.Errorf("building the explorers: %w", err)
	}
	sources, err := library.SourceHash(s.library, path.Clean(wasmPackage))
	if err != nil {
		return nil, err
	}
	key := fmt.Sprintf("%.16x", sha256.Sum256(fmt.Append(nil, tools.Version, buildFlags, sources)))
	dir, err := cache.Dir("assets", "wasm")
	if err != nil {
		return nil, err
	}
	unlock, err := cache.Lock(ctx, "wasm")
	if err != nil {
		return nil, err
	}
	defer unlock()
	path := filepath.Join(dir, key+".gz")
	if data, err := os.ReadFile(path); err == nil && intact(data) {
		_ = os.Chtimes(path, time.Time{}, time.Now()) // Only the order of pruning depends on it.
		return data, nil
	}
	data, err := s.buildWasm(ctx, tools)
	if err != nil {
		return nil, err
	}
	cache.Prune(dir, keptBuilds-1)
	return data, cache.WriteFile(path, data, 0o644)
}

func (s *Store) buildWasm(ctx context.Context, tools *toolchain.Toolchain) ([]byte, error) {
	dir, err := os.MkdirTemp("", "gridbook-wasm-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "solvers.wasm")
	args := slices.Concat([]string{"build", "-o", path}, buildFlags, []string{wasmPackage})
	cmd := tools.Command(ctx, s.library, args...)
	// The user's own flags, such as -race, are for this machine.
	cmd.Env = append(cmd.Env, "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0", "GOFLAGS=-mod=readonly")
	if out, err := cmd.CombinedOutput(); ctx.Err() != nil {
		return nil, ctx.Err()
	} else if err != nil {
		return nil, fmt.Errorf("building the explorers: %w\n%s", err, bytes.TrimSpace(out))
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var b bytes.Buffer
	zip, _ := gzip.NewWriterLevel(&b, 7) // The level is valid. Higher ones take seconds, and save under 1%.
	_, err = zip.Write(data)
	err = errors.Join(err, zip.Close())
	return b.Bytes(), err
}

// intact reports whether gzipped data is whole, by its checksum.
func intact(data []byte) bool {
	r, err := gzip.NewReader(bytes.NewReader(data))
	if err == nil {
		_, err = io.Copy(io.Discard, r)
	}
	return err == nil
}
