package cache

import (
	"os"
	"path/filepath"
	"strings"
)

// Damaged returns the paths of the entries that are not as they were stored. Each counts as
// absent, and so is built again when it is next needed.
func Damaged() (paths []string) {
	root, err := Root()
	if err != nil {
		return nil
	}
	folders := []string{filepath.Join(root, storeDir)}
	for _, kind := range newest(filepath.Join(root, buildsDir)) {
		folders = append(folders, filepath.Join(root, buildsDir, kind.Name()))
	}
	for _, folder := range folders {
		for _, info := range newest(folder) {
			// A name with a dot first is that of a file that is being written.
			if path := filepath.Join(folder, info.Name()); info.Name()[0] != '.' && isDamaged(path, info.IsDir()) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// isDamaged takes an entry whose checksum is not there, or no longer, for an absent one.
func isDamaged(path string, isDir bool) bool {
	if isDir {
		_, err := os.Stat(filepath.Join(path, sumsName))
		return err == nil && !isWholeFolder(path)
	}
	if key, isProgram := strings.CutSuffix(path, programName("")); isProgram {
		content, _ := os.ReadFile(key + sumSuffix)
		sum, ok := withoutChecksum(content)
		return ok && !isWholeProgram(path, sum)
	}
	content, err := os.ReadFile(path)
	_, ok := withoutChecksum(content)
	return err == nil && !ok
}
