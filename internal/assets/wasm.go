package assets

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"

	"gridbook/internal/host/cache"
	"gridbook/internal/host/library"
	"gridbook/internal/host/toolchain"
)

const wasmPackage = "./internal/problem/wasm"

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
	key := cache.Key(tools.Version, buildFlags, sources)
	return cache.Built(ctx, "solvers", key, func() ([]byte, error) { return s.buildWasm(ctx, tools) })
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
	if err := cache.CheckLinked(path); err != nil {
		return nil, err
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return cache.Gzip(data)
}
