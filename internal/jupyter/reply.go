package jupyter

import (
	"context"
	"encoding/json"
	"runtime"
	"strings"

	"gridbook/internal/jupyter/wire"
)

// handle decodes a request's content for a handler, and replies with what that returns.
func handle[C any](ctx context.Context, k *Kernel, r request, handler func(context.Context, request, C) object) {
	var content C
	if err := json.Unmarshal(r.Content, &content); err != nil {
		k.reply(r, failure("BadRequest", "malformed "+r.Header.Type+": "+err.Error()))
		return
	}
	k.reply(r, handler(ctx, r, content))
}

// answerAny answers the requests that may come on either shell or control, and
// reports whether this one asks for a shutdown. What it does not know gets no
// reply, as the protocol asks.
func (k *Kernel) answerAny(r request) (stop bool) {
	switch r.Header.Type {
	case "kernel_info_request":
		k.reply(r, k.info())
	case "comm_info_request":
		k.reply(r, object{"status": "ok", "comms": object{}})
	case "interrupt_request":
		k.Interrupt()
		k.reply(r, object{"status": "ok"})
	case "shutdown_request":
		var content struct {
			Restart bool `json:"restart"`
		}
		_ = json.Unmarshal(r.Content, &content) // it is a shutdown either way
		k.reply(r, object{"status": "ok", "restart": content.Restart})
		return true
	}
	return false
}

func (k *Kernel) info() object {
	const banner = "Go in GoNB's dialect. Run %help for its commands."
	return object{
		"status":                 "ok",
		"protocol_version":       wire.Version,
		"implementation":         "gridbook",
		"implementation_version": k.config.Version,
		"banner":                 "gridbook " + k.config.Version + ": " + banner,
		"debugger":               false,
		"language_info": object{
			"name":            "go",
			"version":         runtime.Version(),
			"mimetype":        "text/x-go",
			"file_extension":  ".go",
			"pygments_lexer":  "go",
			"codemirror_mode": "go",
		},
		"help_links": []object{
			{"text": "Go standard library", "url": "https://pkg.go.dev/std"},
			{"text": "Go language specification", "url": "https://go.dev/ref/spec"},
		},
	}
}

// failure returns the content of an error, as an output and as a reply.
func failure(name, value string, traceback ...string) object {
	if len(traceback) == 0 {
		traceback = strings.Split(value, "\n") // it is all that JupyterLab shows
	}
	return object{"status": "error", "ename": name, "evalue": value, "traceback": traceback}
}

func (k *Kernel) reply(r request, content object) {
	k.send(r.socket, r, strings.TrimSuffix(r.Header.Type, "_request")+"_reply", content)
}

// send sends a message to the client that made a request.
func (k *Kernel) send(socket *wire.Socket, r request, msgType string, content object) {
	if frames, ok := k.encode(r, msgType, content); ok {
		socket.Send(append(r.Route, frames...))
	}
}

// publish sends a message to every client, as the result of a request.
func (k *Kernel) publish(r request, msgType string, content object) {
	if frames, ok := k.encode(r, msgType, content); ok {
		k.meter.count(msgType, frames)
		k.iopub.Publish(append([][]byte{[]byte(msgType)}, frames...))
	}
}

func (k *Kernel) publishStatus(r request, state string) {
	k.publish(r, "status", object{"execution_state": state})
}

func (k *Kernel) encode(r request, msgType string, content object) ([][]byte, bool) {
	frames, err := k.codec.Encode(r.Message, msgType, content)
	if err != nil {
		k.config.Log.Print("dropped a message: ", err)
	}
	return frames, err == nil
}
