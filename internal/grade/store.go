package grade

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"gridbook/internal/grade/sandbox"
	"gridbook/internal/host/cache"
)

// storeVersion is part of every key, so a new format only costs marking again.
const storeVersion = 2

// A store remembers the outcome of each trial, under a hash of all that it
// depends on. So a second run marks only the answers that have changed, or whose
// check has, and an interrupted run loses only what was running.
type store struct {
	dir  string
	salt string // stands for all but the trial's code
}

func (s store) path(job sandbox.Job) string {
	h := sha256.New()
	fmt.Fprintln(h, storeVersion, s.salt, job.Tests, job.Secret)
	fmt.Fprintf(h, "%q\n", job.Files)
	for _, c := range job.Cells {
		fmt.Fprintf(h, "%q %q %v\n", c.Name, c.Source, c.Data.Rations)
	}
	return filepath.Join(s.dir, fmt.Sprintf("%.16x.json", h.Sum(nil)))
}

// get returns an outcome with no state if it has none, or a damaged one.
func (s store) get(job sandbox.Job) (o outcome) {
	if data, err := os.ReadFile(s.path(job)); err != nil || json.Unmarshal(data, &o) != nil {
		return outcome{}
	}
	return o
}

func (s store) put(job sandbox.Job, o outcome) error {
	data, err := json.Marshal(o)
	if err != nil {
		return err
	}
	return cache.WriteFile(s.path(job), data, 0o644)
}
