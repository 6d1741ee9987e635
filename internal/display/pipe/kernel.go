//go:build !wasip1

package pipe

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"sync"
)

// The program writes gob values to the file named by $GONB_PIPE, and reads the
// kernel's replies from the one named by $GONB_PIPE_BACK. They are FIFOs, or
// named pipes on Windows. A pipe has room for one client, so where GoNB's own
// might be in the program too, gridbook's kernel adds $GRIDBOOK_PIPE for this one.
var kernel struct {
	sync.Mutex
	w, r  *os.File
	syncs int
	err   error // a broken pipe stays broken
}

// Available reports whether a kernel runs this program.
func Available() bool { return os.Getenv(pipeVariable()) != "" }

func pipeVariable() string {
	if os.Getenv("GRIDBOOK_PIPE") != "" {
		return "GRIDBOOK_PIPE"
	}
	return "GONB_PIPE"
}

func toHost(d Display) error {
	kernel.Lock()
	defer kernel.Unlock()
	if kernel.err == nil {
		if err := exchange(encodeDisplay(d)); err != nil {
			kernel.err = fmt.Errorf("sending a display to the kernel: %w", err)
		}
	}
	return kernel.err
}

// exchange sends a message and a sync, and waits for the answer to the sync.
// Without that, a kernel may lose the last display of a program that ends.
func exchange(message []byte) (err error) {
	if kernel.w == nil {
		if kernel.w, err = os.OpenFile(os.Getenv(pipeVariable()), os.O_WRONLY, 0); err != nil {
			return err
		}
		if kernel.r, err = os.Open(os.Getenv(pipeVariable() + "_BACK")); err != nil {
			return err
		}
		message = append(encodeTypes(), message...)
	}
	kernel.syncs++
	if _, err := kernel.w.Write(append(message, encodeSync(kernel.syncs)...)); err != nil {
		return err
	}
	// Only a reply's address matters, and gob writes a string as it is.
	var replies []byte
	for piece := make([]byte, 512); !bytes.Contains(replies, []byte(AckAddress)); {
		if bytes.Contains(replies, []byte(RefusedAddress)) {
			return errors.New("the kernel cannot read the pipe")
		}
		n, err := kernel.r.Read(piece)
		if err != nil {
			return err
		}
		replies = append(replies, piece[:n]...)
	}
	return nil
}
