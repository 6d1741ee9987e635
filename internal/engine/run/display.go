package run

import (
	"context"
	"encoding/gob"
	"encoding/json"
	"errors"
	"io"
	"os"
	"sync"

	"github.com/janpfeifer/gonb/gonbui/protocol"

	"gridbook/internal/display/gonbmsg"
	"gridbook/internal/display/pipe"
	"gridbook/internal/engine/output"
)

// serveDisplays acts on a program's messages until the pipe ends.
func serveDisplays(ctx context.Context, conn io.ReadWriter, catchUp func(), out *outputs, in *input, stop func(error)) {
	notice := func(format string, args ...any) {
		out.drain()
		out.sink.Printf(output.Stderr, format, args...)
	}
	messages := newFrames(conn, output.MaxDisplay, func(size uint64) {
		notice("[A display of %d MB was left out: the most is %d MB.]\n", size>>20, output.MaxDisplay>>20)
	})
	if !messages.wait() {
		return // most programs display nothing
	}
	gonbmsg.RegisterJSON()
	decoder, back := gob.NewDecoder(messages), &backPipe{encoder: gob.NewEncoder(conn)}
	widgets := &widgets{page: in.job.Page, back: back}
	defer widgets.close()
	sayNoDOM := sync.OnceFunc(func() { notice("%s\n", gonbmsg.NoDOM) })
	for {
		var msg protocol.DisplayData
		if err := decoder.Decode(&msg); err != nil {
			if !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) && !errors.Is(err, os.ErrClosed) {
				notice("[The program wrote something unreadable to its display pipe, so no more is shown: %v]\n", err)
				// The program may wait for a reply, or for room in the pipe. If it is the latter,
				// the reply may never be taken.
				go back.send(protocol.CommValue{Address: pipe.RefusedAddress})
				_, _ = io.Copy(io.Discard, conn)
			}
			return
		}
		comm, isComm := msg.Data[protocol.MIMECommValue].(protocol.CommValue)
		subscription, isSubscription := msg.Data[protocol.MIMECommSubscribe].(protocol.CommSubscription)
		request, isInput := msg.Data[protocol.MIMEJupyterInput].(protocol.InputRequest)
		var err error
		switch {
		case comm.Address == protocol.GonbuiSyncAddress:
			back.send(gonbmsg.Acknowledgement(comm))
		case isComm:
			err = widgets.send(ctx, comm)
		case isSubscription:
			err = widgets.subscribe(ctx, subscription)
		case isInput:
			in.request(request)
		case in.job.Page == nil && gonbmsg.IsDOMScript(msg):
			sayNoDOM()
		case msg.Data[pipe.ClearMIME] != nil:
			catchUp()
			out.drain()
			out.sink.Clear()
		default:
			catchUp()
			out.drain()
			out.sink.Display(toDisplay(msg), messages.lastSize)
		}
		if err != nil {
			stop(err)
		}
	}
}

// A backPipe carries values to a program, from any goroutine.
type backPipe struct {
	mu      sync.Mutex
	encoder *gob.Encoder
}

func (b *backPipe) send(value protocol.CommValue) {
	b.mu.Lock()
	defer b.mu.Unlock()
	_ = b.encoder.Encode(value) // a program that has ended needs no more
}

// toDisplay makes a message fit for a notebook, which is JSON.
func toDisplay(msg protocol.DisplayData) output.Display {
	d := output.Display{Data: map[string]any{}, Metadata: map[string]any{}, ID: msg.DisplayID}
	for mime, value := range msg.Data {
		value = pipe.ForNotebook(string(mime), value)
		if _, isText := value.(string); !isText {
			if _, err := json.Marshal(value); err != nil {
				continue
			}
		}
		d.Data[string(mime)] = value
	}
	for key, value := range msg.Metadata {
		if _, err := json.Marshal(value); err == nil {
			d.Metadata[key] = value
		}
	}
	_, d.Result = msg.Data[pipe.ResultMIME]
	delete(d.Data, string(pipe.ResultMIME))
	return d
}
