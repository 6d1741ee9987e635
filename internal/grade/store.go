package grade

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"gridbook/internal/grade/paper"
	"gridbook/internal/host/cache"
)

// storeVersion is part of every key, so a new format only costs marking again.
const storeVersion = 1

// A store remembers the outcome of each trial, under a hash of all that it
// depends on. So a second run marks only the answers that have changed, or whose
// check has, and an interrupted run loses only what was running.
type store struct {
	dir  string
	salt string // stands for all but the trial's code
}

func (s store) path(t *paper.Trial) string {
	key := sha256.Sum256(fmt.Append(nil, storeVersion, s.salt, t.Key()))
	return filepath.Join(s.dir, fmt.Sprintf("%.16x.json", key))
}

// get returns an outcome with no state if it has none, or a damaged one.
func (s store) get(t *paper.Trial) (o outcome) {
	if data, err := os.ReadFile(s.path(t)); err != nil || json.Unmarshal(data, &o) != nil {
		return outcome{}
	}
	return o
}

func (s store) put(t *paper.Trial, o outcome) error {
	data, err := json.Marshal(o)
	if err != nil {
		return err
	}
	return cache.WriteFile(s.path(t), data, 0o644)
}
