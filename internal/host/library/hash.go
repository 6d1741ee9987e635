package library

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
)

// SourceHash names all that some packages of the module in dir are built from: its
// requirements, and the files in and below each of its packages that they reach. The
// packages are given by folder. It costs milliseconds, where "go list" costs hundreds.
func SourceHash(dir string, packages ...string) (string, error) {
	source, h := os.DirFS(dir), sha256.New()
	folders, seen := slices.Clone(packages), map[string]bool{}
	add := func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && entry.Name() == "testdata":
			return fs.SkipDir
		case !entry.Type().IsRegular() || strings.HasSuffix(name, "_test.go") || seen[name]:
			return nil
		}
		data, err := fs.ReadFile(source, name)
		fmt.Fprintf(h, "%s %d\n%s", name, len(data), data)
		seen[name] = true
		for _, imported := range Imports(name, data) {
			if !slices.Contains(folders, imported) {
				folders = append(folders, imported)
			}
		}
		return err
	}
	folders = append(folders, "go.mod")
	for i := 0; i < len(folders); i++ {
		if err := fs.WalkDir(source, folders[i], add); err != nil {
			return "", err
		}
	}
	return fmt.Sprintf("%.16x", h.Sum(nil)), nil
}
