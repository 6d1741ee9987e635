package cache

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func putProgram(t *testing.T, key string, size int) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "program")
	if err := os.WriteFile(file, make([]byte, size), 0o755); err != nil {
		t.Fatal(err)
	}
	path, err := PutProgram(key, file)
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func TestDamageReadsAsAbsenceAndIsMended(t *testing.T) {
	for name, damage := range map[string]func(path string) error{
		"changed":   func(path string) error { return os.WriteFile(path, append(make([]byte, 99), 1), 0) },
		"truncated": func(path string) error { return os.Truncate(path, 0) },
		"deleted":   func(path string) error { return os.RemoveAll(filepath.Dir(path)) },
		"a folder": func(path string) error {
			_ = os.Remove(path)
			return os.MkdirAll(filepath.Join(path, "x"), 0o755)
		},
		"in a file": func(path string) error {
			_ = os.RemoveAll(filepath.Dir(path))
			return os.WriteFile(filepath.Dir(path), nil, 0o644)
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv("GRIDBOOK_CACHE", t.TempDir())
			path := putProgram(t, "key", 100)
			if _, ok := Program("key"); !ok {
				t.Error("the program was not found")
			}
			if err := damage(path); err != nil {
				t.Fatal(err)
			}
			if _, ok := Program("key"); ok {
				t.Error("the damaged program was found")
			}
			putProgram(t, "key", 100)
			if _, ok := Program("key"); !ok {
				t.Error("the new program was not found")
			}
		})
	}
}

func TestBoundEvictsTheLeastRecentlyUsed(t *testing.T) {
	t.Setenv("GRIDBOOK_CACHE", t.TempDir())
	t.Setenv("GRIDBOOK_CACHE_MB", "2")
	putProgram(t, "favourite", 100<<10)
	for i := range 40 {
		time.Sleep(5 * time.Millisecond) // for file times to differ
		putProgram(t, fmt.Sprint(i), 100<<10)
		if _, ok := Program("favourite"); !ok || storeSize() > bound() {
			t.Fatalf("after %d programs: favourite kept = %v, size = %d", i+1, ok, storeSize())
		}
	}
	if _, ok := Program("0"); ok {
		t.Error("the oldest program was kept")
	}
	if _, ok := Program("39"); !ok {
		t.Error("the newest program was evicted")
	}
}

// storeSize returns how many bytes the store holds.
func storeSize() (size int64) {
	for _, info := range newest(storePath("")) {
		size += info.Size()
	}
	return size
}
