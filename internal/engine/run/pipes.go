package run

import (
	"io"
	"os"
	"sync"
	"time"

	"github.com/janpfeifer/gonb/gonbui/protocol"

	"gridbook/internal/display/pipe"
	"gridbook/internal/engine/proc"
)

// pipes is the kernel's side of a program's display pipes. There is one for gonbui and
// one for gridbook's own client, since two gob encoders cannot share a pipe.
type pipes struct {
	env       []string
	dir       string
	endpoints []*endpoint
	serving   sync.WaitGroup
}

// open makes the pipes, and has each one served. Before serve shows a display, it must call catchUp.
func (p *pipes) open(guard *proc.Guard, serve func(conn io.ReadWriter, catchUp func())) (err error) {
	if p.dir, err = guard.TempDir(); err != nil {
		return err
	}
	gonbui, err := p.add(protocol.GONB_PIPE_ENV)
	if err != nil {
		return err
	}
	own, err := p.add(pipe.Variable)
	if err != nil {
		return err
	}
	p.serving.Go(func() { serve(gonbui, func() {}) })
	// gridbook's client waits until each display is shown. gonbui does not, so its pipe may be behind.
	p.serving.Go(func() { serve(own, gonbui.Drain) })
	return nil
}

// add makes the pipe that a variable names.
func (p *pipes) add(variable string) (*endpoint, error) {
	e, err := listen(p.dir, variable)
	if err != nil {
		return nil, err
	}
	p.endpoints = append(p.endpoints, e)
	p.env = append(p.env, variable+"="+e.Path, variable+pipe.BackSuffix+"="+e.Path+pipe.BackSuffix)
	return e, nil
}

// finish serves what the program wrote before it ended. Only a child that has
// escaped can keep a pipe open for long.
func (p *pipes) finish(hurry bool) {
	if len(p.endpoints) == 0 {
		return
	}
	for _, e := range p.endpoints {
		e.Finish()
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
	for _, e := range p.endpoints {
		e.Close()
	}
	if p.dir != "" {
		_ = os.RemoveAll(p.dir)
	}
}
