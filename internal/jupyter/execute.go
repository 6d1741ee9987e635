package jupyter

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/parser"
	"maps"
	"slices"
	"time"

	"gridbook/internal/engine"
	"gridbook/internal/engine/native"
)

type executeRequest struct {
	Code         string `json:"code"`
	Silent       bool   `json:"silent"`
	StoreHistory *bool  `json:"store_history"` // true if absent
	AllowStdin   bool   `json:"allow_stdin"`
	StopOnError  *bool  `json:"stop_on_error"` // true if absent

	Expressions map[string]string `json:"user_expressions"`
}

// burstTime is how long "Run All" may take to send its cells. One that fails
// sooner holds back its reply, so that the rest count as queued behind it.
const burstTime = 100 * time.Millisecond

func (k *Kernel) execute(ctx context.Context, r request, content executeRequest) object {
	if r.arrived.Before(k.abortUntil) {
		return object{"status": "aborted", "execution_count": k.history.count}
	}
	name := "cell"
	if !content.Silent && trueIfAbsent(content.StoreHistory) {
		k.history.add(content.Code)
		name = fmt.Sprint("cell ", k.history.count)
	}
	out := &cellOutput{kernel: k, request: r, count: k.history.count, silent: content.Silent}
	out.publish("execute_input", object{"code": content.Code, "execution_count": k.history.count})

	cell := engine.Request{Name: name, Source: content.Code, ID: r.CellID, Emit: func(e engine.Event) {
		out.add(e)
		k.pace(ctx)
	}}
	if content.AllowStdin {
		cell.Input = func(ctx context.Context, prompt string, password bool) (string, error) {
			return k.input(ctx, r, prompt, password)
		}
	}
	if k.config.Server.KernelID != "" && !content.Silent {
		out.offerControls(&cell)
		page := &pageOf{kernel: k, request: r}
		defer page.release()
		cell.Page = page
	}
	session, err := k.session(ctx)
	if err == nil {
		err = k.asCell(ctx, func() error { return k.run(ctx, session.Session, r, cell) })
	}
	out.finish(err)
	k.ran(engine.Request{Source: cell.Source, ID: cell.ID})
	if err == nil {
		values := evaluate(ctx, session, content.Expressions)
		return object{
			"status": "ok", "execution_count": k.history.count, "payload": []object{}, "user_expressions": values,
		}
	}

	if !content.Silent && trueIfAbsent(content.StopOnError) {
		time.Sleep(burstTime - time.Since(r.arrived))
		k.abortUntil = time.Now()
	}
	reply := failureOf(err)
	reply["execution_count"] = k.history.count
	return reply
}

func trueIfAbsent(b *bool) bool { return b == nil || *b }

// failureOf returns the content of a reply to a cell that failed.
func failureOf(err error) object {
	if failed, ok := errors.AsType[*engine.Error](err); ok {
		return failure(failed.Name, failed.Value, failed.Traceback...)
	}
	return failure("KernelError", err.Error())
}

// evaluate answers a request's user_expressions, each as a cell that ends in it.
func evaluate(ctx context.Context, session *native.Session, expressions map[string]string) object {
	values := object{}
	for _, key := range slices.Sorted(maps.Keys(expressions)) {
		source := expressions[key]
		if _, err := parser.ParseExpr(source); err != nil {
			values[key] = failure("SyntaxError", "not a Go expression: "+err.Error())
			continue
		}
		data := object{}
		// The brackets keep "!done" from being a shell command.
		err := session.Execute(ctx, engine.Request{Name: key, Source: "(" + source + ")", Emit: func(e engine.Event) {
			if d, ok := e.(engine.Display); ok && d.Result {
				data = d.Data
			}
		}})
		if err != nil {
			values[key] = failureOf(err)
		} else {
			values[key] = object{"status": "ok", "data": data, "metadata": object{}}
		}
	}
	return values
}

// input asks the client that sent a cell for a line.
func (k *Kernel) input(ctx context.Context, r request, prompt string, password bool) (string, error) {
	connecting, cancel := context.WithTimeout(ctx, connectTime)
	defer cancel()
	if !k.stdin.AwaitPeer(connecting, r.Route[0]) {
		return "", errors.New("the client has no input channel")
	}
	for len(k.inputs) > 0 { // late answers to the prompts of programs that have ended
		<-k.inputs
	}
	k.send(k.stdin, r, "input_request", object{"prompt": prompt, "password": password})
	for {
		select {
		case <-ctx.Done():
			return "", ctx.Err()
		case m := <-k.inputs:
			var content struct {
				Value string `json:"value"`
			}
			if m.Header.Type == "input_reply" && json.Unmarshal(m.Content, &content) == nil {
				return content.Value, nil
			}
		}
	}
}
