//go:build js && wasm

// Wasm is the solvers, charts and explorers as a program for a browser's worker.
// It defines one function for worker.js to call:
//
//	gridbookExplorer(problem, onProgress) → (request → response)
//
// Requests and responses are the JSON of package explorer.
package main

import (
	"runtime/debug"
	"syscall/js"

	"gridbook/internal/explorer"
	"gridbook/internal/problem"
)

func main() {
	// The heap is small, so by default a large redraw would collect it many times.
	debug.SetGCPercent(400)

	js.Global().Set("gridbookExplorer", js.FuncOf(func(_ js.Value, args []js.Value) any {
		name := args[0].String()
		model, err := problem.Model(name)
		if err != nil {
			return nil
		}
		session, onProgress := explorer.NewSession(name, model), args[1]
		session.Progress = func(text string) { onProgress.Invoke(text) }
		return js.FuncOf(func(_ js.Value, args []js.Value) any {
			return string(session.HandleJSON([]byte(args[0].String())))
		})
	}))
	select {}
}
