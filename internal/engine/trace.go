package engine

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"gridbook/internal/cell"
	"gridbook/internal/engine/output"
	"gridbook/internal/trace"
)

// linkTraced links a copy of a sound program that records its steps, or else the program itself.
// A check gets both: the copy is slower, so it gives no verdict, and only replays the answer.
func (x *execution) linkTraced(ctx context.Context, compiler Compiler, built *Built, what cell.Tracing) error {
	plain := built.Program
	if plain == nil {
		x.sayNothingRan()
		return nil
	}
	link := compiler.Link
	if built.byGo {
		link = compiler.(GoCommand).GoBuild
	}
	why := errors.New("only an ordinary program can be, and not a %test or a %wasm")
	if !plain.Test && x.elsewhere == nil {
		var path string
		traced, code, err := trace.Instrument(plain, what)
		if err == nil {
			path, err = link(ctx, traced)
		}
		switch {
		case err == nil && what.IsCheck:
			built.code, built.replay = code, &Built{Path: path, Program: traced}
			built.Path, err = link(ctx, plain)
			return err
		case err == nil:
			built.code, built.Program, built.Path = code, traced, path
			return nil
		}
		if why = err; ctx.Err() != nil {
			return err
		}
	}
	x.out.Printf(output.Stderr, "This cell is not traced: %s.\n", plain.Translate(why.Error()))
	var err error
	built.Path, err = link(ctx, plain)
	return err
}

// sayNothingRan explains why there is no player. Whoever has asked for one without %trace does that.
func (x *execution) sayNothingRan() {
	if !x.req.Trace {
		x.out.Write(output.Stderr, "There is nothing to trace, as none of the notebook's own code ran. "+
			"To watch a function, put %trace in a cell that calls it, or in its check.\n")
	}
}

// previewTime is how long a program runs on past the limit before its first steps are shown: it may never end.
const previewTime = time.Second

// collectSteps takes the steps out of what a traced program writes. Once that has ended, show shows them.
func (x *execution) collectSteps(built *Built, console *output.Console) (show func(context.Context, error)) {
	steps := trace.NewCollector(built.code)
	var mu sync.Mutex
	var id string // of the preview
	ended := false
	display := func(players []trace.Player) {
		for _, p := range players {
			data := map[string]any{"text/html": p.HTML, "text/plain": p.Text}
			x.out.Display(Display{Data: data, Metadata: map[string]any{}, ID: id}, len(p.HTML))
		}
	}
	preview := sync.OnceFunc(func() {
		time.AfterFunc(previewTime, func() {
			mu.Lock()
			defer mu.Unlock()
			if !ended {
				id = fmt.Sprintf("gridbook-trace-%x", rand.Uint64())
				display(steps.Players(trace.Ending{Running: true}))
			}
		})
	})
	console.Filter = func(stream, text string) string {
		mu.Lock()
		defer mu.Unlock()
		text = steps.Filter(stream == output.Stderr, text)
		if steps.PastLimit() && !x.session.host.Batch {
			preview()
		}
		return text
	}
	return func(ctx context.Context, err error) {
		mu.Lock()
		defer mu.Unlock()
		ended = true
		x.out.Write(output.Stdout, steps.Rest(false))
		x.out.Write(output.Stderr, steps.Rest(true))
		var ending trace.Ending
		if errors.As(err, &VanishedError{}) {
			return
		} else if err != nil {
			ending.Error = asError(ctx, x.req.Name, err).Value
		}
		players := steps.Players(ending)
		if display(players); players == nil && err == nil && steps.Started() {
			x.sayNothingRan()
		}
	}
}
