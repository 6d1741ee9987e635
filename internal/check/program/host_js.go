package program

import "gridbook/internal/check"

// A program built for js has no supervisor: pages build cells for wasip1.

func connect() *check.Plan    { return nil }
func send([]byte)             {}
func mute()                   {}
func unmute()                 {}
func allowHeap()              {}
func limitHeap()              {}
func watch() (unwatch func()) { return func() {} }
