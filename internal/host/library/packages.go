package library

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
)

// The third-party modules whose packages belong to the library: cells import them with no
// import line, at the version in its go.mod.
const (
	ECharts = "github.com/go-echarts/go-echarts/v2"
	GoNB    = "github.com/janpfeifer/gonb"
)

// EChartsPackages are the library's packages of go-echarts.
var EChartsPackages = below(ECharts, "charts", "components", "event", "opts", "render", "types")

// GoNBPackages are the library's packages of GoNB, whose others, such as gonbui/plotly, need more
// modules. With them is constraints, which GoNB brings along and its tutorial uses with no import.
var GoNBPackages = append(
	below(GoNB, "cache", "gonbui", "gonbui/comms", "gonbui/dom", "gonbui/protocol", "gonbui/widgets"),
	"golang.org/x/exp/constraints")

// Has reports whether an import path is of the library.
func Has(path string) bool {
	return strings.HasPrefix(path, "gridbook/") || slices.Contains(EChartsPackages, path) || slices.Contains(GoNBPackages, path)
}

func below(module string, folders ...string) (paths []string) {
	for _, folder := range folders {
		paths = append(paths, module+"/"+folder)
	}
	return paths
}

// Requirement returns the version of a module that the go.mod in a folder requires, or the zero value.
func Requirement(dir, modulePath string) module.Version {
	data, _ := os.ReadFile(filepath.Join(dir, "go.mod"))
	if goMod, err := modfile.ParseLax("go.mod", data, nil); err == nil {
		for _, r := range goMod.Require {
			if r.Mod.Path == modulePath {
				return r.Mod
			}
		}
	}
	return module.Version{}
}
