package build

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"

	"gridbook/internal/cell"
	"gridbook/internal/host/cache"
	"gridbook/internal/host/toolchain"
	"gridbook/internal/lazy"
)

// keptPrograms is how many of the go command's executables a session keeps.
const keptPrograms = 32

// IsDirect reports whether Check and Link can build a plan. If not, GoBuild must.
func (c *Context) IsDirect(plan cell.Plan) bool {
	for _, p := range []*cell.Program{plan.Check, plan.Run} {
		if p != nil && (p.Test || p.NeedsGo) {
			return false
		}
	}
	// "go list" applies these flags to the packages, and they mean nothing for main.
	unusual := slices.ContainsFunc(c.Go.Flags, func(flag string) bool {
		return !slices.Contains([]string{"tags", "trimpath", "modcacherw", "p", "count", "v"}, toolchain.FlagName(flag))
	})
	known := slices.Contains([]string{"linux", "darwin", "windows"}, c.Go.OS) &&
		slices.Contains([]string{"amd64", "arm64"}, c.Go.Arch)
	return known && !unusual && len(c.settings.Flags) == 0 && c.Go.HasTools() &&
		!c.hasOwnSource() && c.project().godebug == nil
}

// GoBuild has the go command build a program in the scratch module, and returns
// the path of the executable. The latest few stay, for controls to run again.
func (c *Context) GoBuild(ctx context.Context, p *cell.Program) (string, error) {
	if c.settings.AutoGet && slices.ContainsFunc(p.Imports, c.isForeign) {
		if _, err := c.load(ctx, p.Imports); err != nil {
			return "", err
		}
	}
	if err := c.restore(); err != nil {
		return "", err
	}
	dir, err := c.Publish(p)
	if err != nil {
		return "", err
	}
	bin, err := c.guard.Dir("bin")
	if err != nil {
		return "", err
	}
	cache.Prune(bin, keptPrograms)
	path := filepath.Join(bin, "cell-"+cache.Key(p.Files)[:8]+".exe")
	args := []string{"build"}
	if p.Test {
		args = []string{"test", "-c", "-vet=off"}
	}
	// Linking is quicker without debugging data, but this flag would replace one in GOFLAGS.
	if !slices.ContainsFunc(c.Go.Flags, func(flag string) bool { return toolchain.FlagName(flag) == "ldflags" }) {
		args = append(args, "-ldflags=-s -w")
	}
	args = slices.Concat(args, []string{"-o", path}, c.settings.Flags)
	_, err = c.output(ctx, c.command(ctx, workspace{dir: dir, scratch: true}, args...))
	return path, cmp.Or(err, cache.CheckLinked(path))
}

// generated matches the names that writeFiles gives.
var generated = lazy.Regexp(`^main(_z\d+)?(_test)?\.go$`)

// Publish makes a program, if there is one, the source of the scratch module,
// and returns the module's folder.
func (c *Context) Publish(p *cell.Program) (string, error) {
	dir, err := c.openScratch()
	if err != nil || p == nil {
		return dir, err
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if generated().MatchString(entry.Name()) {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
	_, err = writeFiles(dir, p)
	return dir, err
}
