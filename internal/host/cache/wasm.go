package cache

import (
	"bufio"
	"encoding/binary"
	"io"
	"os"
)

// CheckLinked returns an error if a program that was just linked in the temporary folder is
// incomplete. Go's linker reports a full disk for a native program. For WebAssembly it leaves
// the file cut short, and succeeds.
func CheckLinked(path string) error {
	if isCutShort(path) {
		return FullTempError()
	}
	return nil
}

const (
	wasmHeader  = "\x00asm\x01\x00\x00\x00"
	dataSection = 11 // the last that a program needs
)

// isCutShort reports whether a file is the start of a WebAssembly module, and not all of one.
func isCutShort(path string) bool {
	f, err := os.Open(path)
	if err != nil {
		return false // whoever reads it says why
	}
	defer f.Close()
	r := bufio.NewReader(f)
	header := make([]byte, len(wasmHeader))
	if n, _ := io.ReadFull(r, header); string(header[:n]) != wasmHeader[:n] {
		return false
	}
	// Each section is its kind, its size and its content.
	for hasData := false; ; {
		kind, err := r.ReadByte()
		if err != nil {
			return !hasData
		}
		size, err := binary.ReadUvarint(r)
		if err == nil {
			_, err = r.Discard(int(size))
		}
		if err != nil {
			return true
		}
		hasData = hasData || kind == dataSection
	}
}
