package cache

import (
	"errors"
	"fmt"
	"os"
)

// neededRoom is about what building one cell writes, with some to spare.
const neededRoom = 32 << 20

// CheckRoom returns an error unless a folder can take what a build writes. It finds out by
// writing, so that quotas count as well.
func CheckRoom(dir string) error {
	probe, err := os.CreateTemp(dir, ".probe-*")
	if err != nil {
		return err
	}
	defer os.Remove(probe.Name())
	for block, written := make([]byte, 1<<20), 0; written < neededRoom && err == nil; written += len(block) {
		_, err = probe.Write(block)
	}
	return errors.Join(err, probe.Close())
}

// FullTempError returns the error for a build that the temporary folder had no room for.
func FullTempError() error {
	const fix = "or set TMPDIR (on Windows, TMP) to another"
	return fmt.Errorf("the disk is full: make room in the temporary folder %s, %s", os.TempDir(), fix)
}
