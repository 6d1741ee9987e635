//go:build js && wasm

// Session is the kernel's engine as a program for a browser's worker. It answers the
// calls of ../web/run/runner.js, with the types of ../web/run/api.d.ts, and asks ../web/run/worker.js for what Go
// cannot do itself: to run the compiler, the linker and the cells' programs.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"runtime/debug"
	"sync"
	"syscall/js"

	"gridbook/internal/cell"
	"gridbook/internal/display/panel"
	"gridbook/internal/engine"
	"gridbook/internal/live/index"
	"gridbook/internal/notebook/trial"
)

// A message is a call from the page.
type message struct {
	Call   int
	Method string
	Params params
}

// params are those of all the methods.
type params struct {
	Cells   []pageCell
	ID      string
	Source  string
	Output  pageOutput
	Offset  int
	Again   bool
	Check   bool
	Trace   bool
	Stdin   string
	Env     map[string]string
	Timeout float64 // in seconds

	Controls map[string]string // their values, by the cell's id
}

// A reply is one of the messages that answer a call.
type reply struct {
	Call   int    `json:"call"`
	Output any    `json:"output,omitempty"`
	Phase  string `json:"phase,omitempty"`
	Result any    `json:"result,omitempty"`
	Error  string `json:"error,omitempty"`
}

// A server answers each call in a goroutine of its own.
type server struct {
	*notebook
	stops sync.Map // the context.CancelFunc of each call that is under way
}

func main() {
	// The heap is small, so by default each cell would collect it several times.
	debug.SetGCPercent(400)

	packages, err := readIndex()
	if err != nil {
		host.Call("fail", err.Error())
		select {}
	}
	s := &server{notebook: newNotebook(packages)}
	host.Call("ready", js.FuncOf(func(_ js.Value, args []js.Value) any {
		s.receive(args[0].String())
		return nil
	}))
	select {}
}

func readIndex() (*index.Index, error) {
	var library, lesson index.Index
	for name, x := range map[string]*index.Index{index.LibraryFile: &library, index.LessonFile: &lesson} {
		data, err := readPacked(context.Background(), name)
		if err != nil {
			return nil, err
		}
		if err := json.Unmarshal(data, x); err != nil {
			return nil, err
		}
	}
	library.Add(lesson)
	return &library, nil
}

// receive starts on a message. It must not block, since the worker's events wait for it.
func (s *server) receive(text string) {
	var m message
	if err := json.Unmarshal([]byte(text), &m); err != nil {
		post(reply{Call: m.Call, Error: err.Error()})
		return
	}
	if m.Method == "stop" {
		if stop, ok := s.stops.Load(m.Call); ok {
			stop.(context.CancelFunc)()
		}
		return
	}
	ctx, stop := context.WithCancel(context.Background())
	s.stops.Store(m.Call, stop)
	go func() {
		defer s.stops.Delete(m.Call)
		defer stop()
		result, err := s.answer(ctx, m)
		if err != nil {
			post(reply{Call: m.Call, Error: err.Error()})
			return
		}
		post(reply{Call: m.Call, Result: result})
	}()
}

func (s *server) answer(ctx context.Context, m message) (any, error) {
	switch m.Method {
	case "describe":
		return s.describe(ctx, m.Params.Cells), nil
	case "render":
		return m.Params.Output.render(), nil
	case "match":
		return s.match(ctx, m.Params.Source)
	case "format":
		if formatted, err := cell.Format(m.Params.Source); err == nil {
			return formatted, nil
		}
		return m.Params.Source, nil
	}
	req, err := request(m.Params.Cells, m.Params.ID)
	if err != nil {
		return nil, err
	}
	for i, above := range m.Params.Cells[:len(req.Above)] {
		if values := m.Params.Controls[above.ID]; values != "" {
			req.Above[i].Env = []string{panel.KeptVar + "=" + values}
		}
	}
	if m.Method == "run" {
		req.Emit = func(event engine.Event) { post(reply{Call: m.Call, Output: outputOf(event)}) }
	}
	if m.Params.Check {
		switch t, err := s.trial(ctx, m.Params.Cells, m.Params.ID); {
		case err != nil:
			return nil, err
		case t != nil && m.Method == "run":
			return s.runTrial(ctx, m, t, req), nil
		case t != nil:
			req = trial.Request(t, req)
		}
	}
	switch m.Method {
	case "run":
		verdicts, err := s.run(ctx, m, req)
		return s.resultOf(err, verdicts, m.Params.Cells), nil
	case "warm":
		s.warm(ctx, req)
		return nil, nil
	case "complete":
		return s.complete(ctx, req, m.Params.Offset), nil
	}
	return nil, fmt.Errorf("there is no method %q", m.Method)
}

func post(r reply) {
	data, err := json.Marshal(r)
	if err != nil {
		data, _ = json.Marshal(reply{Call: r.Call, Error: err.Error()}) // Strings always encode.
	}
	host.Call("post", string(data))
}
