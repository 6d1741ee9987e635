//go:build unix

package program

import (
	"os"
	"syscall"
)

// streams mutes descriptors 0 to 2 themselves, because println and the runtime
// write to them without package os.
type streams struct {
	live  [3]int
	muted [3]*os.File
}

func newStreams(muted *os.File) *streams {
	null, _ := os.Open(os.DevNull)
	s := &streams{muted: [3]*os.File{null, muted, muted}}
	for fd := range s.live {
		s.live[fd], _ = syscall.Dup(fd)
		syscall.CloseOnExec(s.live[fd])
	}
	return s
}

func (s *streams) mute() {
	for fd, file := range s.muted {
		_ = dup2(int(file.Fd()), fd)
	}
}

func (s *streams) unmute() {
	for fd, live := range s.live {
		_ = dup2(live, fd)
	}
}

// passFiles gives files to a child, and returns the numbers that they have there.
func passFiles(attr *os.ProcAttr, files []*os.File) (numbers []uintptr, err error) {
	for _, file := range files {
		numbers = append(numbers, uintptr(len(attr.Files)))
		attr.Files = append(attr.Files, file)
	}
	return numbers, nil
}

func inherited(fd uintptr) *os.File {
	syscall.CloseOnExec(int(fd))
	return os.NewFile(fd, "supervisor")
}
