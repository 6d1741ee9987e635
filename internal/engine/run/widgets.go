package run

import (
	"context"
	"encoding/json"
	"sync"

	"github.com/janpfeifer/gonb/gonbui/protocol"

	"gridbook/internal/display/gonbmsg"
	"gridbook/internal/engine/output"
)

// ErrNoPage is the error of a program that used a widget with no page to show it.
var ErrNoPage = gonbmsg.ErrNoWidgets

// maxUnread is how many of the page's values wait for a program that has stopped reading.
const maxUnread = 1024

// widgets passes values between a program and the page.
type widgets struct {
	page output.Page
	back *backPipe

	subscribed sync.Map                // the addresses that the program listens to
	unread     chan protocol.CommValue // nil until the page is connected
	closed     chan struct{}
}

func (w *widgets) connect(ctx context.Context) error {
	switch {
	case w.page == nil:
		return ErrNoPage
	case w.unread != nil:
		return nil
	}
	if err := w.page.Connect(ctx); err != nil {
		return err
	}
	w.unread, w.closed = make(chan protocol.CommValue, maxUnread), make(chan struct{})
	w.page.Listen(w.receive)
	go func() {
		for {
			select {
			case value := <-w.unread:
				w.back.send(value)
			case <-w.closed:
				return
			}
		}
	}()
	return nil
}

func (w *widgets) close() {
	if w.unread != nil {
		close(w.closed)
	}
}

func (w *widgets) send(ctx context.Context, comm protocol.CommValue) error {
	err := w.connect(ctx)
	switch {
	case err != nil || comm.Address == protocol.GonbuiStartAddress: // which is only to connect
	case comm.Request:
		w.page.Ask(comm.Address)
	default:
		w.page.Send(comm.Address, comm.Value)
	}
	return err
}

func (w *widgets) subscribe(ctx context.Context, s protocol.CommSubscription) error {
	if s.Unsubscribe {
		w.subscribed.Delete(s.Address)
		return nil
	}
	w.subscribed.Store(s.Address, true)
	return w.connect(ctx)
}

func (w *widgets) receive(address string, value any) {
	if _, wanted := w.subscribed.Load(address); wanted {
		select {
		case w.unread <- protocol.CommValue{Address: address, Value: forClient(value)}:
		default:
		}
	}
}

// forClient returns decoded JSON as a type that GoNB's client knows, since any other
// would break its pipe. A list or an object of mixed values goes as its JSON text.
func forClient(value any) any {
	switch value.(type) {
	case []any, map[string]any:
	default:
		return value
	}
	text, _ := json.Marshal(value) // it came from JSON
	for _, typed := range []any{
		as[[]float64](text), as[[]string](text), as[map[string]float64](text), as[map[string]string](text),
	} {
		if typed != nil {
			return typed
		}
	}
	return string(text)
}

// as returns JSON as a T, or nil if it is not one.
func as[T any](text []byte) any {
	var value T
	if json.Unmarshal(text, &value) != nil {
		return nil
	}
	return value
}
