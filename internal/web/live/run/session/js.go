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
	var value js.Value
	settled := make(chan error, 1)
	var resolve, reject js.Func
	settle := func(err error) any {
		resolve.Release()
		reject.Release()
		settled <- err
		return nil
	}
	resolve = js.FuncOf(func(_ js.Value, args []js.Value) any {
		value = args[0]
		return settle(nil)
	})
	reject = js.FuncOf(func(_ js.Value, args []js.Value) any {
		return settle(errors.New(args[0].Get("message").String()))
	})
	promise.Call("then", resolve, reject)
	select {
	case err := <-settled:
		return value, err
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
