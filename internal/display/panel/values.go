package panel

import (
	"fmt"
	"hash/fnv"
)

// The variables that a host sets for a program. The first two hold [Values] as JSON,
// which the panel writes and the host only passes on.
const (
	// ValuesVar is set in a run for a move.
	ValuesVar = "GRIDBOOK_CONTROLS"
	// KeptVar is set in a cell's own run, to the values of its latest move. Of these a
	// control takes only one that has its [Origin], so a new first value wins. A move
	// does not ask that, or a control with a random first value could never be moved.
	KeptVar = "GRIDBOOK_KEPT_CONTROLS"
	// TokenVar holds "KERNEL/RUN", under a Jupyter server. The panel takes it as
	// its display ID, and its script finds the kernel and the run by it.
	TokenVar = "GRIDBOOK_PANEL"
)

// Values holds the controls that the reader has moved, by name. It is part of a
// page's saved work and of a hand-in, so later releases must read it as it is.
type Values map[string]Moved

// Moved is what the reader has made of a control.
type Moved struct {
	Origin string `json:"origin"`
	Value  string `json:"value"`
}

// Origin returns "KIND:HASH", which tells a control's kind and first value from any other.
func Origin(kind Kind, first string) string {
	hash := fnv.New64a()
	hash.Write([]byte(first))
	return fmt.Sprintf("%s:%x", kind, hash.Sum64())
}
