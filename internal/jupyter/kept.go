package jupyter

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"sync"

	"gridbook/internal/host/safefile"
)

const (
	// keptVersion numbers the format of a file of kept controls.
	keptVersion = 1
	// maxKept is how many of a notebook's cells keep their controls' values.
	maxKept = 256
)

// keptControls holds the latest values of a notebook's controls, which a cell gets
// when it is run again. They are in a file too, so that they outlast the kernel.
type keptControls struct {
	mu    sync.Mutex
	file  string     // empty if there is none that may be written
	cells []keptCell // the latest last
}

type keptFile struct {
	Version int        `json:"version"`
	Cells   []keptCell `json:"cells"`
}

type keptCell struct {
	ID     string `json:"id"`
	Source string `json:"source"` // a hash
	Values string `json:"values"`
}

func hashOf(text string) string { return fmt.Sprintf("%.12x", sha256.Sum256([]byte(text))) }

// readKept returns what is kept in a file, which need not exist.
func readKept(file string) *keptControls {
	var found keptFile
	if data, err := os.ReadFile(file); err == nil {
		_ = json.Unmarshal(data, &found) // with a damaged file, controls have their first values
	}
	if found.Version > keptVersion {
		return &keptControls{}
	}
	return &keptControls{file: file, cells: found.Cells}
}

// values returns a cell's values, or "". A cell with a new ID is known by its source:
// it is a copy, or is in a Markdown lesson, which gets new IDs whenever it is opened.
func (k *keptControls) values(id, source string) (values string) {
	k.mu.Lock()
	defer k.mu.Unlock()
	hash := hashOf(source)
	for _, c := range k.cells {
		if c.ID == id {
			return c.Values
		} else if c.Source == hash && id != "" {
			values = c.Values
		}
	}
	return values
}

// set keeps a cell's values, if the client tells its cells apart.
func (k *keptControls) set(id, source, values string) {
	if id == "" || len(values) > maxValues {
		return
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	k.cells = slices.DeleteFunc(k.cells, func(c keptCell) bool { return c.ID == id })
	k.cells = append(k.cells[max(0, len(k.cells)+1-maxKept):], keptCell{id, hashOf(source), values})
}

func (k *keptControls) save() error {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.file == "" || len(k.cells) == 0 {
		return nil
	}
	data, err := json.Marshal(keptFile{keptVersion, k.cells})
	if err != nil {
		return err
	}
	return safefile.WriteUnsynced(k.file, data, 0o600)
}
