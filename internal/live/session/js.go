//go:build js && wasm

package main

import (
	"context"
	"errors"
	"syscall/js"
)

// host is what worker.js offers.
var host = js.Global().Get("gridbookHost")

// await waits for a promise, or until ctx is done.
func await(ctx context.Context, promise js.Value) (js.Value, error) {
	settled := make(chan js.Value, 1)
	var settle js.Func
	settle = js.FuncOf(func(_ js.Value, args []js.Value) any {
		settle.Release()
		settled <- args[0].Index(0)
		return nil
	})
	js.Global().Get("Promise").Call("allSettled", []any{promise}).Call("then", settle)
	select {
	case outcome := <-settled:
		if outcome.Get("status").String() == "rejected" {
			return js.Undefined(), errors.New(outcome.Get("reason").Get("message").String())
		}
		return outcome.Get("value"), nil
	case <-ctx.Done():
		return js.Undefined(), context.Cause(ctx)
	}
}

// readPacked returns a file of the toolchain.
func readPacked(ctx context.Context, name string) ([]byte, error) {
	array, err := await(ctx, host.Get("pack").Call("read", name))
	if err != nil {
		return nil, err
	}
	return goBytes(array), nil
}

func goBytes(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}

func jsBytes(data []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}

func jsStrings(list []string) []any {
	values := make([]any, len(list))
	for i, s := range list {
		values[i] = s
	}
	return values
}
