package program

import (
	"os"
	"unsafe"

	"gridbook/internal/check"
)

func connect() *check.Plan {
	defer os.Unsetenv(check.PlanVariable)
	return decodePlan([]byte(os.Getenv(check.PlanVariable)))
}

//go:wasmimport gridbook check
//go:noescape
func hostCheck(json *byte, size uint32)

func send(report []byte) { hostCheck(unsafe.SliceData(report), uint32(len(report))) }

// The host sees output and reports in order, so it does the muting. It also
// bounds the memory.

func mute()                   {}
func unmute()                 {}
func allowHeap()              {}
func limitHeap()              {}
func watch() (unwatch func()) { return func() {} }
