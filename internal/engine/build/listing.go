package build

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"slices"

	"gridbook/internal/host/cache"
)

// A listing holds compiled packages by import path. It is never changed once made.
type listing map[string]*pkg

type pkg struct {
	Name    string
	Dir     string
	Export  string   // the compiled package, in Go's build cache
	Imports []string // what linking it takes
	Cgo     bool     `json:",omitempty"` // it has C code, and is not Go's own

	// For a package that the user can edit: the folders of its files, and their stamp.
	Watch []string `json:",omitempty"`
	Stamp string   `json:",omitempty"`
}

// load returns the named packages and all that linking them takes, compiled
// from their present source.
func (c *Context) load(ctx context.Context, paths []string) (listing, error) {
	if err := c.CheckImports(paths); err != nil {
		return nil, err
	}
	packages, err := c.loadIn(ctx, paths)
	if missing, ok := errors.AsType[*missingError](err); ok {
		if err := c.get(ctx, missing); err != nil {
			return nil, err
		}
		packages, err = c.loadIn(ctx, paths)
	}
	return packages, err
}

func (c *Context) loadIn(ctx context.Context, paths []string) (listing, error) {
	w, err := c.workspaceFor(paths)
	if err != nil {
		return nil, err
	}
	key, paths := c.key(w), append(slices.Clip(paths), "runtime")
	if packages := c.closure(c.known(key, false), paths); packages != nil {
		return packages, nil
	}

	// One at a time: with an empty build cache, each would compile the same packages.
	release, err := claim(ctx, key)
	if err != nil {
		return nil, err
	}
	defer release()
	if !w.scratch {
		unlock, err := cache.Lock(ctx, "listing")
		if err != nil {
			return nil, err
		}
		defer unlock()
	}
	old := c.known(key, true)
	if packages := c.closure(old, paths); packages != nil {
		return packages, nil
	}
	if err := c.restore(); err != nil {
		return nil, err
	}
	fresh, err := c.list(ctx, w, paths)
	if len(fresh) > 0 {
		c.remember(c.key(w), old.merge(fresh), !w.scratch)
	}
	return fresh, err
}

// known returns the listing of a workspace from memory, or from the cache.
func (b *Builder) known(key string, reread bool) listing {
	b.mu.Lock()
	defer b.mu.Unlock()
	if l, ok := b.listings[key]; ok && !reread {
		return l
	}
	var l listing
	if data, ok := cache.Note(key); ok && json.Unmarshal(data, &l) == nil {
		b.listings[key] = l
	}
	return b.listings[key]
}

func (b *Builder) remember(key string, l listing, share bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.listings[key] = l
	if data, err := json.Marshal(l); err == nil && share {
		_ = cache.PutNote(key, data) // only time is lost without it
	}
}

// closure returns the named packages and their dependencies, or nil if any is
// absent or out of date.
func (c *Context) closure(l listing, paths []string) listing {
	found := listing{}
	for queue := slices.Clone(paths); len(queue) > 0; queue = queue[1:] {
		path := queue[0]
		if path == "unsafe" || found[path] != nil {
			continue
		}
		p := l[path]
		if p == nil || !c.isCurrent(p) {
			return nil
		}
		found[path] = p
		queue = append(queue, p.Imports...)
	}
	return found
}

// isCurrent reports whether a package's export data is there, and is of its present source.
func (c *Context) isCurrent(p *pkg) bool {
	if _, ok := c.current.Load(p); ok {
		return true
	}
	if _, err := os.Stat(p.Export); err != nil {
		return false
	}
	if p.Watch != nil {
		if stamp, _ := stampOf(p.Watch); stamp != p.Stamp {
			return false
		}
	}
	c.current.Store(p, true)
	return true
}

// merge returns l with fresh packages added, and without those that were
// compiled against an earlier form of one.
func (l listing) merge(fresh listing) listing {
	stale := map[string]bool{}
	var isStale func(path string) bool
	isStale = func(path string) bool {
		answer, ok := stale[path]
		if p := l[path]; !ok && p != nil {
			if now := fresh[path]; now != nil {
				answer = now.Export != p.Export
			} else {
				answer = slices.ContainsFunc(p.Imports, isStale)
			}
			stale[path] = answer
		}
		return answer
	}
	merged := listing{}
	for path, p := range l {
		if !isStale(path) {
			merged[path] = p
		}
	}
	maps.Copy(merged, fresh)
	return merged
}
