package jupyter

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"sync"
	"time"

	"gridbook/internal/display/markup"
	"gridbook/internal/engine"
)

// The comm's target and its own addresses are GoNB's, but for the last. The
// other end is internal/web/control/socket.js.
const (
	commTarget  = "gonb_comm"
	ackAddress  = "#comm_open_ack"
	pingAddress = "#heartbeat/ping"
	pongAddress = "#heartbeat/pong"
	moveAddress = "#gridbook/move"
)

const (
	// pageTime is how long a page may take to load its script and connect.
	pageTime = 20 * time.Second
	pingTime = 2 * time.Second
)

// page is the browser's page that last opened a comm. A comm has no other state,
// so one that was opened before the kernel restarted goes on working.
type page struct {
	mu      sync.Mutex
	commID  string
	heard   chan struct{}                   // closed when a page next knocks or answers a ping
	receive func(address string, value any) // of the program that listens, or nil
}

// sign returns a channel that is closed at the page's next sign of life.
func (p *page) sign() <-chan struct{} {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.heard == nil {
		p.heard = make(chan struct{})
	}
	return p.heard
}

func (p *page) hear(commID string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.commID = commID; p.heard != nil {
		close(p.heard)
		p.heard = nil
	}
}

// receiveComm acts on a comm_open, a comm_msg or a comm_close.
func (k *Kernel) receiveComm(ctx context.Context, r request) {
	var content struct {
		ID     string `json:"comm_id"`
		Target string `json:"target_name"`
		Data   struct {
			Address string          `json:"address"`
			Value   json.RawMessage `json:"value"`
		} `json:"data"`
	}
	if json.Unmarshal(r.Content, &content) != nil && content.ID == "" {
		return
	}
	answer := func(address string, value any) {
		k.publish(r, "comm_msg", object{"comm_id": content.ID, "data": object{"address": address, "value": value}})
	}
	switch address, opens := content.Data.Address, r.Header.Type == "comm_open"; {
	case opens && content.Target != commTarget:
		k.publish(r, "comm_close", object{"comm_id": content.ID, "data": object{}})
	case opens:
		answer(ackAddress, true)
		k.page.hear(content.ID)
	case address == pongAddress:
		k.page.hear(content.ID)
	case address == pingAddress:
		answer(pongAddress, true)
	case address == moveAddress:
		var m move
		if json.Unmarshal(content.Data.Value, &m) == nil {
			m.done = func(outcome object) { answer(m.Reply, outcome) }
			k.move(ctx, m)
		}
	default:
		k.page.mu.Lock()
		receive := k.page.receive
		k.page.mu.Unlock()
		var value any
		if receive != nil && json.Unmarshal(content.Data.Value, &value) == nil {
			receive(address, value)
		}
	}
}

// pageOf is the [engine.Page] of the cell that a request runs.
type pageOf struct {
	kernel  *Kernel
	request request
}

// Connect shows the element that opens a comm, until it has. Only the page that
// ran the cell shows its output, so among several tabs that one answers.
func (p pageOf) Connect(ctx context.Context) error {
	html, err := markup.Element("gridbook-comm", "control", object{"kernel": p.kernel.config.Server.KernelID}, "")
	if err != nil {
		return err
	}
	heard, id := p.kernel.page.sign(), rand.Text()
	p.publish(engine.Display{Data: object{"text/html": html}, ID: id})
	defer p.publish(engine.Display{Data: blank.Data, ID: id, Update: true})
	select {
	case <-heard:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(pageTime):
		return errors.New("no page answered: widgets need this notebook open in JupyterLab, with the cell in view")
	}
}

func (p pageOf) publish(d engine.Display) {
	msgType, content := message(d, 0)
	p.kernel.publish(p.request, msgType, content)
}

// Ping reports whether a page that has connected is still there.
func (p pageOf) Ping(ctx context.Context) bool {
	heard := p.kernel.page.sign()
	p.Send(pingAddress, true)
	select {
	case <-heard:
		return true
	case <-ctx.Done():
	case <-time.After(pingTime):
	}
	return false
}

func (p pageOf) Send(address string, value any) { p.post(object{"address": address, "value": value}) }

func (p pageOf) Ask(address string) { p.post(object{"address": address, "read_request": true}) }

func (p pageOf) post(data object) {
	p.kernel.page.mu.Lock()
	id := p.kernel.page.commID
	p.kernel.page.mu.Unlock()
	if id != "" {
		p.kernel.publish(p.request, "comm_msg", object{"comm_id": id, "data": data})
	}
}

func (p pageOf) Listen(receive func(address string, value any)) {
	p.kernel.page.mu.Lock()
	defer p.kernel.page.mu.Unlock()
	p.kernel.page.receive = receive
}
