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
	"gridbook/internal/problem/gridmodel"
)

func main() {
	// The heap is small, so by default a large redraw would collect it many times.
	debug.SetGCPercent(400)

	js.Global().Set("gridbookExplorer", js.FuncOf(func(_ js.Value, args []js.Value) any {
		name := args[0].String()
		model, ok := gridmodel.Editors[name]
		if !ok {
			problem, err := problem.Find(name)
			if err != nil {
				return nil
			}
			name, model = problem.Name, problem.Explorer
		}
		session, onProgress := explorer.NewSession(name, model), args[1]
		session.Progress = func(text string) { onProgress.Invoke(text) }
		return js.FuncOf(func(_ js.Value, args []js.Value) any {
			return string(session.HandleJSON([]byte(args[0].String())))
		})
	}))
	select {}
}
