//go:build unix

package sandbox

import (
	"runtime"
	"syscall"
	"time"
)

// limitTime bounds the CPU time of this process, and of each that it starts.
func limitTime(limit time.Duration) error { return lower(syscall.RLIMIT_CPU, uint64(limit.Seconds())) }

// limitMemory bounds the memory of this process, and of each that it starts,
// where the system can: only Linux counts what a Go program maps.
func limitMemory(bytes uint64) error {
	if runtime.GOOS != "linux" {
		return nil
	}
	return lower(syscall.RLIMIT_DATA, bytes)
}

// lower sets the hard limit too, because Go programs ignore the soft one's signal.
func lower(resource int, to uint64) error {
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(resource, &limit); err != nil {
		return err
	}
	limit.Cur, limit.Max = min(limit.Cur, to), min(limit.Max, to)
	return syscall.Setrlimit(resource, &limit)
}

// cpuTime returns the CPU time that this process has used.
func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for bad arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
