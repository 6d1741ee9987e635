//go:build !linux

package judge

// On Windows no process leaves its program's job. On macOS one that calls setsid is not found.

func adoptOrphans()  {}
func endOrphans(int) {}
