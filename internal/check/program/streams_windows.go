package program

import (
	"os"
	"syscall"
)

var setStdHandle = syscall.NewLazyDLL("kernel32.dll").NewProc("SetStdHandle")

// streams mutes both the process's standard handles, to which println and the
// runtime write, and the Files of package os, which package log holds on to.
type streams struct {
	standard    [3]*os.File
	live, muted [3]os.File
}

func newStreams(muted *os.File) *streams {
	null, err := os.Open(os.DevNull)
	if err != nil {
		null = os.Stdin
	}
	return &streams{
		standard: [3]*os.File{os.Stdin, os.Stdout, os.Stderr},
		live:     [3]os.File{*os.Stdin, *os.Stdout, *os.Stderr},
		muted:    [3]os.File{*null, *muted, *muted},
	}
}

func (s *streams) mute()   { s.set(s.muted) }
func (s *streams) unmute() { s.set(s.live) }

func (s *streams) set(files [3]os.File) {
	for i, id := range []int{syscall.STD_INPUT_HANDLE, syscall.STD_OUTPUT_HANDLE, syscall.STD_ERROR_HANDLE} {
		*s.standard[i] = files[i]
		_, _, _ = setStdHandle.Call(uintptr(id), s.standard[i].Fd())
	}
}

// passFiles gives files to a child, and returns the handles that they have there.
func passFiles(attr *os.ProcAttr, files []*os.File) (handles []uintptr, err error) {
	const inherit = syscall.HANDLE_FLAG_INHERIT
	attr.Sys = &syscall.SysProcAttr{}
	for _, file := range files {
		h := syscall.Handle(file.Fd())
		if err := syscall.SetHandleInformation(h, inherit, inherit); err != nil {
			return nil, err
		}
		attr.Sys.AdditionalInheritedHandles = append(attr.Sys.AdditionalInheritedHandles, h)
		handles = append(handles, uintptr(h))
	}
	return handles, nil
}

func inherited(handle uintptr) *os.File { return os.NewFile(handle, "supervisor") }
