package run

import (
	"context"
	"encoding/gob"
	"encoding/json"
	"errors"
	"io"
	"os"
	"sync"
	"time"

	"gridbook/internal/display/pipe"
	"gridbook/internal/engine/output"
	"gridbook/internal/engine/proc"
)

// These are the values of GoNB's protocol.
type (
	displayData struct {
		Data      map[string]any
		Metadata  map[string]any
		DisplayID string
	}
	inputRequest struct {
		Prompt   string
		Password bool
	}
	commValue struct {
		Address string
		Request bool
		Value   any
	}
	commSubscription struct {
		Address     string
		Unsubscribe bool
	}
)

var registerTypes = sync.OnceFunc(func() {
	gob.RegisterName(pipe.TypePrefix+"DisplayData", displayData{})
	gob.RegisterName(pipe.TypePrefix+"InputRequest", inputRequest{})
	gob.RegisterName(pipe.TypePrefix+"CommValue", commValue{})
	gob.RegisterName(pipe.TypePrefix+"CommSubscription", commSubscription{})
	widgetValues := []any{map[string]int{}, map[string]float64{}, map[string]string{}, map[string]any{}, []any{}}
	for _, value := range widgetValues {
		gob.Register(value)
	}
})

// pipes is the kernel's side of a program's display pipes.
type pipes struct {
	env     []string
	dir     string
	ducts   []*duct
	serving sync.WaitGroup
}

// servePipes makes a display pipe for each of the named variables.
func servePipes(guard *proc.Guard, names []string, serve func(io.ReadWriter)) (*pipes, error) {
	p := &pipes{}
	if len(names) == 0 {
		return p, nil
	}
	var err error
	if p.dir, err = guard.TempDir(); err != nil {
		return nil, err
	}
	for _, name := range names {
		d, err := newDuct(p.dir, name)
		if err != nil {
			p.close()
			return nil, err
		}
		p.ducts = append(p.ducts, d)
		p.env = append(p.env, name+"="+d.path, name+"_BACK="+d.backPath)
		p.serving.Go(func() { serve(d) })
	}
	return p, nil
}

// finish serves what the program wrote before it ended. Only a child that has
// escaped can keep a pipe open for long.
func (p *pipes) finish(hurry bool) {
	if len(p.ducts) == 0 {
		return
	}
	for _, d := range p.ducts {
		d.finish()
	}
	done := make(chan struct{})
	go func() { p.serving.Wait(); close(done) }()
	patience := 5 * time.Second
	if hurry {
		patience = 200 * time.Millisecond
	}
	select {
	case <-done:
	case <-time.After(patience):
	}
}

func (p *pipes) close() {
	for _, d := range p.ducts {
		d.close()
	}
	if p.dir != "" {
		_ = os.RemoveAll(p.dir)
	}
}

// serveDisplays acts on a program's messages until the pipe ends.
func serveDisplays(ctx context.Context, conn io.ReadWriter, out *outputs, in *input, stop func(error)) {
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
	registerTypes()
	decoder, back := gob.NewDecoder(messages), &backPipe{encoder: gob.NewEncoder(conn)}
	widgets := &widgets{page: in.job.Page, back: back}
	defer widgets.close()
	for {
		var msg displayData
		if err := decoder.Decode(&msg); err != nil {
			if !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) && !errors.Is(err, os.ErrClosed) {
				notice("[The program wrote something unreadable to its display pipe, so no more is shown: %v]\n", err)
				// The program may wait for a reply, or for room in the pipe. If it is the latter,
				// the reply may never be taken.
				go back.send(commValue{Address: pipe.RefusedAddress})
				_, _ = io.Copy(io.Discard, conn)
			}
			return
		}
		comm, isComm := msg.Data[pipe.CommMIME].(commValue)
		subscription, isSubscription := msg.Data["gonb/comm_subscribe"].(commSubscription)
		request, isInput := msg.Data["gonb/jupyter_input"].(inputRequest)
		var err error
		switch {
		case comm.Address == pipe.SyncAddress:
			back.send(commValue{Address: pipe.AckAddress, Value: comm.Value})
		case isComm:
			err = widgets.send(ctx, comm)
		case isSubscription:
			err = widgets.subscribe(ctx, subscription)
		case isInput:
			in.request(request)
		case msg.Data[pipe.ClearMIME] != nil:
			out.drain()
			out.sink.Clear()
		default:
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

func (b *backPipe) send(value commValue) {
	b.mu.Lock()
	defer b.mu.Unlock()
	_ = b.encoder.Encode(value) // a program that has ended needs no more
}

// toDisplay makes a message fit for a notebook, which is JSON.
func toDisplay(msg displayData) output.Display {
	d := output.Display{Data: map[string]any{}, Metadata: map[string]any{}, ID: msg.DisplayID}
	for mime, value := range msg.Data {
		value = pipe.ForNotebook(mime, value)
		if _, isText := value.(string); !isText {
			if _, err := json.Marshal(value); err != nil {
				continue
			}
		}
		d.Data[mime] = value
	}
	for key, value := range msg.Metadata {
		if _, err := json.Marshal(value); err == nil {
			d.Metadata[key] = value
		}
	}
	_, d.Result = d.Data[pipe.ResultMIME]
	delete(d.Data, pipe.ResultMIME)
	return d
}
