package jupyter

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"sync/atomic"
	"time"

	"gridbook/internal/display/markup"
	"gridbook/internal/engine"
)

// The comm's target and its own addresses are GoNB's, but for the last two. The
// other end is internal/web/control/socket.js.
const (
	commTarget     = "gonb_comm"
	ackAddress     = "#comm_open_ack"
	pingAddress    = "#heartbeat/ping"
	pongAddress    = "#heartbeat/pong"
	moveAddress    = "#gridbook/move"
	releaseAddress = "#gridbook/release"
)

const (
	// pageTime is how long a page may take to load its script and connect.
	pageTime = 20 * time.Second
	pingTime = 5 * time.Second
)

var errNoAnswer = errors.New("no page answered: widgets need this notebook open in JupyterLab, with the cell in view")

// page is the browser's page that last opened a comm. A comm has no other state,
// so one that was opened before the kernel restarted goes on working.
type page struct {
	commID  atomic.Pointer[string]
	receive atomic.Pointer[func(address string, value any)] // of the program that listens
	heard   chan struct{}                                   // holds a value once a page has knocked
}

func (p *page) hear(commID string) {
	p.commID.Store(&commID)
	select {
	case p.heard <- struct{}{}:
	default:
	}
}

// answers reports whether a page gives a sign of life within some time of a call.
func (p *page) answers(ctx context.Context, within time.Duration, call func()) bool {
	select {
	case <-p.heard: // an earlier sign does not count
	default:
	}
	call()
	select {
	case <-p.heard:
		return true
	case <-ctx.Done():
	case <-time.After(within):
	}
	return false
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
	case address == pingAddress:
		answer(pongAddress, true)
	case address == moveAddress:
		m := move{request: r}
		if json.Unmarshal(content.Data.Value, &m) == nil {
			m.done = func(outcome object) { answer(m.Reply, outcome) }
			k.move(ctx, m)
		}
	default:
		var value any
		if receive := k.page.receive.Load(); receive != nil && json.Unmarshal(content.Data.Value, &value) == nil {
			(*receive)(address, value)
		}
	}
}

// pageOf is the [engine.Page] of the cell that a request runs.
type pageOf struct {
	kernel  *Kernel
	request request
	called  atomic.Bool // the page has been asked to hold a comm open
}

func (p *pageOf) Connect(ctx context.Context) error { return p.call(ctx, pageTime) }

func (p *pageOf) Ping(ctx context.Context) bool { return p.call(ctx, pingTime) == nil }

// call shows the element that opens a comm, until it has. Only the page that
// ran the cell shows its output, so among several tabs that one answers.
func (p *pageOf) call(ctx context.Context, within time.Duration) error {
	html, err := markup.Element("gridbook-comm", "control", object{"kernel": p.kernel.config.Server.KernelID}, "")
	if err != nil {
		return err
	}
	p.called.Store(true)
	id := rand.Text()
	defer p.publish(engine.Display{Data: blank.Data, ID: id, Update: true})
	show := func() { p.publish(engine.Display{Data: object{"text/html": html}, ID: id}) }
	if p.kernel.page.answers(ctx, within, show) {
		return nil
	}
	return cmp.Or(context.Cause(ctx), errNoAnswer)
}

// release lets the page close its comm, once the cell has ended.
func (p *pageOf) release() {
	if p.called.Load() {
		p.Send(releaseAddress, true)
	}
}

func (p *pageOf) publish(d engine.Display) {
	msgType, content := message(d, 0)
	p.kernel.publish(p.request, msgType, content)
}

func (p *pageOf) Send(address string, value any) { p.post(object{"address": address, "value": value}) }

func (p *pageOf) Ask(address string) { p.post(object{"address": address, "read_request": true}) }

func (p *pageOf) post(data object) {
	if id := p.kernel.page.commID.Load(); id != nil {
		p.kernel.publish(p.request, "comm_msg", object{"comm_id": *id, "data": data})
	}
}

func (p *pageOf) Listen(receive func(address string, value any)) {
	p.kernel.page.receive.Store(&receive)
}
