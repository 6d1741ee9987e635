package build

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"

	"golang.org/x/mod/modfile"

	"gridbook/internal/host/cache"
	"gridbook/internal/host/toolchain"
)

// A workspace is where the go command looks packages up.
type workspace struct {
	dir     string
	scratch bool
}

// workspaceFor returns the library's own module if that has all the packages,
// since every session then shares one listing, and else the scratch module.
func (c *Context) workspaceFor(paths []string) (workspace, error) {
	if c.IsShared(paths) {
		return workspace{dir: c.library}, nil
	}
	dir, err := c.openScratch()
	return workspace{dir, true}, err
}

// key returns a hash of all that decides which code an import path means.
func (c *Context) key(w workspace) string {
	parts := []string{"listing", c.Go.ID, c.Go.Root, c.Go.ModCache, w.dir}
	read := func(path ...string) []byte {
		data, _ := os.ReadFile(filepath.Join(path...))
		parts = append(parts, string(data))
		return data
	}
	read(w.dir, "go.mod")
	if !w.scratch {
		read(w.dir, "go.sum")
	} else if work, err := modfile.ParseWork("go.work", read(w.dir, "go.work"), nil); err == nil {
		for _, use := range work.Use {
			read(resolve(w.dir, use.Path), "go.mod")
		}
	}
	return cache.Key(parts)
}

// command returns a go command for a workspace.
func (c *Context) command(ctx context.Context, w workspace, args ...string) *exec.Cmd {
	cmd := c.Go.Command(ctx, w.dir, args...)
	if w.scratch {
		cmd.Env = append(cmd.Env, c.ScratchEnv(w.dir, cmd.Env)...)
	}
	return cmd
}

// ScratchEnv returns what to add to the environment of a go command in the scratch module, whose folder is dir.
func (b *Builder) ScratchEnv(dir string, env []string) []string {
	added := []string{"GOWORK=" + filepath.Join(dir, "go.work")}
	if overlay := filepath.Join(dir, overlayName); isFile(overlay) {
		added = append(added, "GOFLAGS="+toolchain.Getenv(env, "GOFLAGS")+` "-overlay=`+overlay+`"`)
	}
	return added
}

func isFile(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// CommandFor returns a go command for the workspace that has these packages.
func (c *Context) CommandFor(ctx context.Context, packages []string, args ...string) (*exec.Cmd, error) {
	w, err := c.workspaceFor(packages)
	if err != nil {
		return nil, err
	}
	return c.command(ctx, w, args...), nil
}
