//go:build unix

package toolchain

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// TestUpgrade replaces a Go in place, behind a go command that stays the same,
// as a version manager does.
func TestUpgrade(t *testing.T) {
	dir := t.TempDir()
	write := func(name, content string) {
		t.Helper()
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	write("go.mod", "module gridbook\n\ngo 1.26.0\n")
	write("go", "#!/bin/sh\nread -r settings < settings; echo \"$settings\"\n")
	find := func(version string) (*Toolchain, error) {
		write("settings", fmt.Sprintf(`{"GOVERSION": %q, "GOTOOLDIR": %q}`+"\n", version, dir))
		write("compile", version)
		return Find(t.Context(), dir, []string{"PATH=" + dir})
	}

	old, err := find("go1.26.0")
	if err != nil {
		t.Fatal(err)
	}
	next, err := find("go1.27.1 X:jsonv2")
	if err != nil || next.Version != "go1.27.1" || next.ID == old.ID {
		t.Errorf("after an upgrade: %+v, %v", next, err)
	}
	if _, err := find("go1.25.10"); err == nil ||
		!strings.Contains(err.Error(), "too old: install Go 1.26.0 or later") {
		t.Errorf("after a downgrade: %v", err)
	}
}
