package judge

import (
	"bytes"
	"fmt"
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// A process that calls setsid leaves the group in which its program is ended. So
// this process asks to become the parent of all that its programs leave behind.

func adoptOrphans() { _ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) }

// endOrphans ends this process's children that are in another session, or in the group
// of a program that has ended. Their own children come to it in turn.
func endOrphans(group int) {
	ownSession, _ := unix.Getsid(0)
	for found := true; found; {
		found = false
		entries, _ := os.ReadDir("/proc")
		for _, entry := range entries {
			pid, err := strconv.Atoi(entry.Name())
			if err != nil {
				continue
			}
			// The line is "PID (NAME) STATE PARENT GROUP SESSION …", and a name may have any character.
			stat, _ := os.ReadFile("/proc/" + entry.Name() + "/stat")
			var state string
			var parent, itsGroup, session int
			_, err = fmt.Sscan(string(stat[bytes.LastIndexByte(stat, ')')+1:]), &state, &parent, &itsGroup, &session)
			isOrphan := err == nil && parent == os.Getpid() && (session != ownSession || itsGroup == group)
			if isOrphan && unix.Kill(pid, unix.SIGKILL) == nil {
				_, _ = unix.Wait4(pid, nil, 0, nil)
				found = true
			}
		}
	}
}
