package proc

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

// Reading reports whether the program, or one that it started, is blocked
// reading from a pipe. known is false if the system does not tell.
func (p *Process) Reading(pipe *os.File) (reading, known bool) {
	want, err := pipe.Stat()
	if _, procErr := os.ReadFile("/proc/self/syscall"); err != nil || procErr != nil {
		return false, false
	}
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		if group, err := syscall.Getpgid(pid); err != nil || group != p.group.id {
			continue
		}
		threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/syscall", pid))
		for _, thread := range threads {
			// The file holds the number of the system call, and then its arguments.
			state, err := os.ReadFile(thread)
			if os.IsPermission(err) {
				return false, false
			}
			call := strings.Fields(string(state))
			read, splice := strconv.Itoa(syscall.SYS_READ), strconv.Itoa(syscall.SYS_SPLICE)
			if len(call) < 2 || call[0] != read && call[0] != splice {
				continue
			}
			fd, _ := strconv.ParseInt(call[1], 0, 32)
			if got, err := os.Stat(fmt.Sprintf("/proc/%d/fd/%d", pid, fd)); err == nil && os.SameFile(got, want) {
				return true, true
			}
		}
	}
	return false, true
}
