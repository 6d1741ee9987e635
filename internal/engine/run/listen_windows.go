package run

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	"golang.org/x/sys/windows"

	"gridbook/internal/display/pipe"
)

// An endpoint is the two named pipes of a display pipe. A program opens them as it
// would a file.
type endpoint struct {
	Path    string
	r, back *namedPipe
}

func listen(_, name string) (*endpoint, error) {
	e := &endpoint{Path: `\\.\pipe\gridbook-` + rand.Text() + "-" + name}
	var err error
	if e.r, err = newNamedPipe(e.Path, windows.PIPE_ACCESS_INBOUND); err != nil {
		return nil, err
	}
	if e.back, err = newNamedPipe(e.Path+pipe.BackSuffix, windows.PIPE_ACCESS_OUTBOUND); err != nil {
		e.r.file.Close()
		return nil, err
	}
	return e, nil
}

// A namedPipe is the server's end of a pipe with one client.
type namedPipe struct {
	file    *os.File
	connect func() error // waits for the client, the first time
}

func newNamedPipe(path string, access uint32) (*namedPipe, error) {
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return nil, err
	}
	handle, err := windows.CreateNamedPipe(name, access|windows.FILE_FLAG_FIRST_PIPE_INSTANCE,
		windows.PIPE_TYPE_BYTE|windows.PIPE_REJECT_REMOTE_CLIENTS, 1, 64<<10, 64<<10, 0, nil)
	if err != nil {
		return nil, fmt.Errorf("making the display pipe: %w", err)
	}
	connect := sync.OnceValue(func() error {
		// These errors say that the client came early, and perhaps has left; its data is still there.
		err := windows.ConnectNamedPipe(handle, nil)
		if err != nil && !errors.Is(err, windows.ERROR_PIPE_CONNECTED) && !errors.Is(err, windows.ERROR_NO_DATA) {
			return io.EOF
		}
		return nil
	})
	return &namedPipe{os.NewFile(uintptr(handle), path), connect}, nil
}

func (e *endpoint) Read(p []byte) (int, error) {
	if err := e.r.connect(); err != nil {
		return 0, err
	}
	return e.r.file.Read(p)
}

func (e *endpoint) Write(p []byte) (int, error) {
	if err := e.back.connect(); err != nil {
		return 0, err
	}
	return e.back.file.Write(p)
}

// Finish lets Read end once it has all that the program wrote. If the program
// never opened a pipe, it stands in as a client that leaves at once.
func (e *endpoint) Finish() {
	for path, flag := range map[string]int{e.Path: os.O_WRONLY, e.Path + pipe.BackSuffix: os.O_RDONLY} {
		if client, err := os.OpenFile(path, flag, 0); err == nil {
			client.Close()
		}
	}
}

// Drain does not wait, since the server of a named pipe cannot write a mark to it. So a display of
// gridbook's may overtake one that gonbui has just sent, unless gonbui.Sync comes between.
func (*endpoint) Drain() {}

func (e *endpoint) Close() {
	e.Finish()
	go func() { // closing waits for a read that an escaped child keeps going
		e.r.file.Close()
		e.back.file.Close()
	}()
}
