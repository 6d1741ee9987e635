package grade

import (
	"os"
	"path/filepath"
	"testing"
)

func TestPointsSavedDuringMarkingAreKept(t *testing.T) {
	const given = "student,question,points\nAna,why,3\n"
	path := filepath.Join(t.TempDir(), PointsName)
	p, err := readPoints(path)
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(given), 0o644); err != nil {
		t.Fatal(err)
	}
	err = p.save()
	if kept, _ := os.ReadFile(path); err == nil || string(kept) != given {
		t.Errorf("got the error %v, and the file %q", err, kept)
	}
}
