package jupyter

import (
	"context"
	"sync"
	"time"
)

// By default a Jupyter server passes on 3,000 messages in any 3 seconds, with 3 MB of
// streams among them, and drops the rest. It counts a stream's whole message, as JSON.
// Output goes at half that rate, after a burst of a third of that amount, which
// leaves room for a server that is a second behind.
const (
	messageCost = time.Second / 500
	byteCost    = time.Second / 500_000
	burst       = 2 * time.Second
)

// A meter follows how much has been published lately.
type meter struct {
	mu  sync.Mutex
	due time.Time // when more may follow
}

func (m *meter) count(msgType string, frames [][]byte) {
	var cost time.Duration
	if msgType == "stream" {
		for _, frame := range frames {
			cost += time.Duration(len(frame)) * byteCost
		}
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if earliest := time.Now().Add(-burst); m.due.Before(earliest) {
		m.due = earliest
	}
	m.due = m.due.Add(max(cost, messageCost))
}

// reset starts the count afresh, as the server does at each idle status.
func (m *meter) reset() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.due = time.Time{}
}

func (m *meter) delay() time.Duration {
	m.mu.Lock()
	defer m.mu.Unlock()
	return time.Until(m.due)
}

// pace waits until more output would be dropped neither here nor by the server.
func (k *Kernel) pace(ctx context.Context) {
	k.iopub.Pace(ctx)
	if delay := k.meter.delay(); delay > 0 && k.config.Server.KernelID != "" {
		select {
		case <-time.After(delay):
		case <-ctx.Done():
		}
	}
}
