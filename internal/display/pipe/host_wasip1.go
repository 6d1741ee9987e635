package pipe

import "unsafe"

// Available reports whether a host shows this program's displays. One always
// does: it could not have started the program without providing hostDisplay.
func Available() bool { return true }

//go:wasmimport gridbook display
//go:noescape
func hostDisplay(json *byte, size uint32)

func toHost(d Display) error {
	message, err := Encode(d)
	if err == nil {
		hostDisplay(unsafe.SliceData(message), uint32(len(message)))
	}
	return err
}
