package toolchain

import (
	"bytes"
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/module"

	"gridbook/internal/host/cache"
)

// modulesDir is the folder of the cache that serves as a module proxy. The go
// command checks what it takes from there against the library's go.sum.
const modulesDir = "modules"

// savedProxy returns the start of a GOPROXY list that tries the saved modules, or "".
func savedProxy() string {
	root, err := cache.Root()
	if err != nil {
		return ""
	}
	dir := filepath.Join(root, modulesDir)
	if _, err := os.Stat(dir); err != nil {
		return ""
	}
	return proxyURL(dir) + "|"
}

// proxyURL returns a folder as an entry of GOPROXY.
func proxyURL(dir string) string {
	proxy := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(dir), "/")}
	return strings.ReplaceAll(proxy.String(), ",", "%2C")
}

// proxy returns the GOPROXY for go commands.
func (t *Toolchain) proxy() string { return savedProxy() + t.settings["GOPROXY"] }

// ProxyWithLatest returns a GOPROXY under which the latest version of one module is the given one.
func (t *Toolchain) ProxyWithLatest(mod module.Version) (string, error) {
	path, err := module.EscapePath(mod.Path)
	if err != nil {
		return "", err
	}
	dir, err := cache.Dir("latest", cache.Key(mod.String()))
	if err != nil {
		return "", err
	}
	info := fmt.Sprintf(`{"Version": %q}`, mod.Version)
	for name, content := range map[string]string{"list": mod.Version + "\n", mod.Version + ".info": info} {
		if err := cache.WriteFile(filepath.Join(dir, path, "@v", name), []byte(content), 0o644); err != nil {
			return "", err
		}
	}
	return proxyURL(dir) + "," + t.proxy(), nil
}

// SaveModules copies into the cache the third-party modules that building the
// library's packages takes, for this machine and for the browser. A machine with
// that cache then needs no network to build them.
func (t *Toolchain) SaveModules(ctx context.Context, library string, patterns ...string) error {
	query := func(env []string, args ...string) ([]string, error) {
		cmd := t.Command(ctx, library, args...)
		var stderr bytes.Buffer
		cmd.Env, cmd.Stderr = append(cmd.Env, env...), &stderr
		out, err := cmd.Output()
		if err != nil {
			return nil, fmt.Errorf("getting the library's modules: go %s: %w\n%s",
				args[0], err, bytes.TrimSpace(stderr.Bytes()))
		}
		return slices.Compact(slices.Sorted(strings.FieldsSeq(string(out)))), nil
	}

	// A workspace reads the go.mod of every module in the graph, used or not.
	graph, err := query(nil, "mod", "graph")
	if err != nil {
		return err
	}
	for _, mod := range graph {
		// The graph also names versions whose go.mod is never read, and so was not fetched.
		if err := t.save(mod, ".mod"); err != nil && !os.IsNotExist(err) {
			return err
		}
	}
	for _, target := range [][]string{nil, {"GOOS=js", "GOARCH=wasm"}} {
		const format = "{{with .Module}}{{.Path}}@{{.Version}}{{end}}"
		used, err := query(target, append([]string{"list", "-deps", "-f", format}, patterns...)...)
		if err != nil {
			return err
		}
		for _, mod := range used {
			if err := t.save(mod, ".zip"); err != nil {
				return err
			}
		}
	}
	return nil
}

// save copies one file of a module, named PATH@VERSION, from the module cache.
func (t *Toolchain) save(mod, ext string) error {
	path, version, _ := strings.Cut(mod, "@")
	if module.Check(path, version) != nil {
		return nil // the library itself, or a version of Go
	}
	path, _ = module.EscapePath(path)
	version, _ = module.EscapeVersion(version)
	name := filepath.Join(path, "@v", version+ext)
	data, err := os.ReadFile(filepath.Join(t.ModCache, "cache", "download", name))
	if err != nil {
		return err
	}
	dir, err := cache.Dir(modulesDir)
	if err != nil {
		return err
	}
	return cache.WriteFile(filepath.Join(dir, name), data, 0o644)
}
