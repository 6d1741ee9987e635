package cache

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// wasmModule has a code section, a data section whose size takes two bytes, and a custom one.
var wasmModule = slices.Concat([]byte(wasmHeader), []byte{10, 2, 0, 0}, []byte{dataSection, 0x80, 1}, make([]byte, 128),
	[]byte{0, 2, 1, 'x'})

func TestWebAssemblyThatWasCutShortIsNotStored(t *testing.T) {
	t.Setenv("GRIDBOOK_CACHE", t.TempDir())
	file := filepath.Join(t.TempDir(), "program")
	for size := range len(wasmModule) + 1 {
		if err := os.WriteFile(file, wasmModule[:size], 0o755); err != nil {
			t.Fatal(err)
		}
		key := fmt.Sprint(size)
		_, err := PutProgram(key, file)
		whole := size == len(wasmModule) || size == len(wasmModule)-4 // it runs without a custom section
		if _, found := Program(key); found != whole || (err == nil) != whole {
			t.Errorf("with %d bytes: found is %v, and the error %v", size, found, err)
		}
		want := "the disk is full: make room in the temporary folder " + os.TempDir()
		if err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("with %d bytes, the error does not name the disk: %v", size, err)
		}
	}
}

func TestWebAssemblyThatWasStoredCutShortIsDamaged(t *testing.T) {
	t.Setenv("GRIDBOOK_CACHE", t.TempDir())
	putProgram(t, "whole", 10)
	path, cut := putProgram(t, "cut", 10), wasmModule[:50]
	sum := checksum(bytes.NewReader(cut))
	if err := errors.Join(os.WriteFile(path, cut, 0), PutNote("cut"+sumSuffix, []byte(sum))); err != nil {
		t.Fatal(err)
	}
	if _, found := Program("cut"); found || !slices.Equal(Damaged(), []string{path}) {
		t.Errorf("found is %v, and these are damaged: %q", found, Damaged())
	}
}

func TestBuiltFolderIsBuiltOnceUnlessItFailsOrIsDamaged(t *testing.T) {
	t.Setenv("GRIDBOOK_CACHE", t.TempDir())
	builds, failure := 0, errors.New("the build failed halfway")
	get := func() (string, error) {
		return BuiltFolder(t.Context(), "kind", "key", func(dir string) error {
			builds++
			return errors.Join(os.WriteFile(filepath.Join(dir, "tool"), []byte("whole"), 0o755), failure)
		})
	}
	if _, err := get(); !errors.Is(err, failure) {
		t.Fatalf("got the error %v", err)
	}
	failure = nil
	_, first := get()
	dir, second := get()
	if err := errors.Join(first, second); err != nil || builds != 2 || Damaged() != nil {
		t.Fatalf("%d builds, damage in %q, error %v", builds, Damaged(), err)
	}

	if err := os.Truncate(filepath.Join(dir, "tool"), 2); err != nil || !slices.Equal(Damaged(), []string{dir}) {
		t.Errorf("damage in %q, error %v", Damaged(), err)
	}
	if _, err := get(); err != nil || builds != 3 || Damaged() != nil {
		t.Errorf("%d builds, damage in %q, error %v", builds, Damaged(), err)
	}
}
