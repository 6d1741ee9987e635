package program

import "syscall"

// Linux has no dup2 on its newer processors.
func dup2(from, to int) error { return syscall.Dup3(from, to, 0) }
