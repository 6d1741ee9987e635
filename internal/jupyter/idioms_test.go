package jupyter_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/notebook/ipynb"
)

// The engine is tested on cells whose results were recorded from GoNB. This holds the record
// to real GoNB, for those that are about vars and when they start afresh.
func TestRecordedIdiomsHoldOnGoNB(t *testing.T) {
	t.Parallel()
	testenv.NeedsGoNB(t)
	data, err := os.ReadFile(filepath.Join(testenv.Root(), "internal", "engine", "testdata", "dialect.json"))
	check(t, err)
	type recorded struct {
		Source string
		OK     bool
		Stdout *string
	}
	var sequences map[string][]recorded
	check(t, json.Unmarshal(data, &sequences))
	var want []recorded
	for _, name := range []string{"values", "arguments", "initialisers"} {
		if len(sequences[name]) == 0 {
			t.Fatalf("no sequence is named %s", name)
		}
		want = append(append(want, sequences[name]...), recorded{Source: "%reset", OK: true})
	}
	var cells []ipynb.Cell
	for _, c := range want {
		cells = append(cells, ipynb.Cell{Type: ipynb.Code, Source: c.Source})
	}
	data, err = ipynb.New(cells...).Marshal()
	check(t, err)
	u := newUser(t, "--gonb")
	check(t, os.WriteFile(filepath.Join(u.dir, "idioms.ipynb"), data, 0o644))

	for i, c := range u.execute(".", "--allow-errors", "--ExecutePreprocessor.timeout=300")[0].Cells {
		ok, stdout := true, ""
		for _, o := range c.Outputs {
			if ok = ok && o.Type != ipynb.Error; o.Name == "stdout" {
				stdout += o.Text
			}
		}
		if ok != want[i].OK || want[i].Stdout != nil && stdout != *want[i].Stdout {
			t.Errorf("%s\ngave %+v", c.Source, c.Outputs)
		}
	}
}
