package assets

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"path"
	"sync"
)

// Beside is the parts of the runtime as files of their own. A student's cell may
// show what no exported output did, and a live page then loads the part for it.
type Beside struct {
	Files  map[string][]byte // by their paths from the pages
	Script string            // an element for each page, which tells it those paths
}

// Beside returns the parts that outputs can need, as files in a folder. A file's
// name holds its checksum, so a page never runs a part of another export.
func (s *Store) Beside(ctx context.Context, folder string) (Beside, error) {
	beside, paths := Beside{Files: map[string][]byte{}}, map[string]string{}
	var mu sync.Mutex
	err := each(parts, func(p part) error {
		if p.inPageOnly {
			return nil
		}
		script, err := s.packed(ctx, p)
		if script == "" {
			return err
		}
		data := []byte(script)
		name := path.Join(folder, fmt.Sprintf("runtime-%s-%.6x.js", p.name, sha256.Sum256(data)))
		mu.Lock()
		defer mu.Unlock()
		beside.Files[name], paths[p.name] = data, name
		return nil
	})
	index, _ := json.Marshal(paths) // Strings always encode.
	beside.Script = "<script>self.gridbookParts = " + string(index) + "</script>\n"
	return beside, err
}
