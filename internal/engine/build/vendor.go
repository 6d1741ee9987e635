package build

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"gridbook/internal/host/cache"
	"gridbook/internal/host/library"
)

const overlayName = "overlay.json"

// openVendored returns the modules in the vendor folders of a project, for the scratch
// workspace to use as replacements: the go command reads no module's vendor folder in a
// workspace. A replacement needs a go.mod, which vendoring leaves out, so an overlay gives each one.
func (c *Context) openVendored(own project) ([]*modfile.Replace, error) {
	var vendored []*modfile.Replace
	overlay := map[string]string{}
	for _, root := range own.modules {
		for _, mod := range vendoredIn(root.dir) {
			// A vendor folder has only some of a module's packages, and the library may need others.
			needed := library.Requirement(c.library, mod.path).Version != ""
			if needed || slices.ContainsFunc(vendored, mod.isReplacedBy) {
				continue
			}
			goMod := filepath.Join(c.scratch.dir, "_vendored", cache.Key(mod.goMod)+".mod")
			if !isFile(goMod) {
				if err := cache.WriteFile(goMod, []byte(mod.goMod), 0o644); err != nil {
					return nil, err
				}
			}
			overlay[filepath.Join(mod.dir, "go.mod")] = goMod
			from, to := module.Version{Path: mod.path}, module.Version{Path: mod.dir}
			vendored = append(vendored, &modfile.Replace{Old: from, New: to})
		}
	}
	path := filepath.Join(c.scratch.dir, overlayName)
	if vendored == nil {
		_ = os.Remove(path)
		return nil, nil
	}
	data, _ := json.Marshal(map[string]any{"Replace": overlay}) // strings always encode
	return vendored, cache.WriteFile(path, data, 0o644)
}

type vendoredModule struct {
	userModule
	goMod string
}

func (m vendoredModule) isReplacedBy(r *modfile.Replace) bool { return m.path == r.Old.Path }

// vendoredIn reads vendor/modules.txt, in which "# PATH VERSION" begins a module, and
// "## explicit; go 1.22" may follow.
func vendoredIn(root string) (modules []vendoredModule) {
	data, _ := os.ReadFile(filepath.Join(root, "vendor", "modules.txt"))
	for line := range strings.Lines(string(data)) {
		words := strings.Fields(line)
		if len(words) > 1 && words[0] == "#" {
			mod := userModule{words[1], filepath.Join(root, "vendor", filepath.FromSlash(words[1]))}
			modules = append(modules, vendoredModule{mod, fmt.Sprintf("module %s\n", mod.path)})
		} else if i := slices.Index(words, "go"); i > 0 && i+1 < len(words) && words[0] == "##" && modules != nil {
			modules[len(modules)-1].goMod += "go " + words[i+1] + "\n"
		}
	}
	return slices.DeleteFunc(modules, func(m vendoredModule) bool { return !isDir(m.dir) })
}
