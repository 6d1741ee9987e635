//go:build unix

package pipe

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
)

// An Endpoint is the serving end of a display pipe: it reads a program's messages, and
// writes the replies. Both FIFOs are open before the program needs them, so that neither
// side ever waits to open one.
type Endpoint struct {
	*DrainReader
	Path string // of the FIFO for messages; with [BackSuffix], of that for replies

	r, back *os.File
	keeper  *os.File // a writer, without which r would end at once
}

// Listen makes a display pipe of some name in a folder.
func Listen(dir, name string) (*Endpoint, error) {
	e := &Endpoint{Path: filepath.Join(dir, name)}
	if err := e.open(); err != nil {
		e.Close()
		return nil, fmt.Errorf("making the display pipe: %w", err)
	}
	e.DrainReader = NewDrainReader(e.r, e.keeper)
	return e, nil
}

func (e *Endpoint) open() (err error) {
	for _, path := range []string{e.Path, e.Path + BackSuffix} {
		if err := syscall.Mkfifo(path, 0o600); err != nil {
			return err
		}
	}
	if e.r, err = os.OpenFile(e.Path, os.O_RDONLY|syscall.O_NONBLOCK, 0); err != nil {
		return err
	}
	if runtime.GOOS == "darwin" { // where Go cannot poll a FIFO
		if err := syscall.SetNonblock(int(e.r.Fd()), false); err != nil {
			return err
		}
	}
	if e.keeper, err = os.OpenFile(e.Path, os.O_WRONLY, 0); err != nil {
		return err
	}
	e.back, err = os.OpenFile(e.Path+BackSuffix, os.O_RDWR, 0)
	return err
}

func (e *Endpoint) Write(p []byte) (int, error) { return e.back.Write(p) }

// Finish lets Read end once it has all that the program wrote.
func (e *Endpoint) Finish() {
	e.keeper.Close()
	e.back.Close()
}

// Close ends the pipe at once.
func (e *Endpoint) Close() {
	e.Finish()
	e.r.Close()
}
