package ipynb

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"gridbook/internal/text"
)

// A reader keeps the first fault found in a file.
type reader struct {
	name string
	json []byte
	err  error
}

// A node is a JSON value that knows where it is. Its methods convert it, and
// record a fault if it has another type. Null converts to any type's zero.
type node struct {
	reader *reader
	path   []any // keys and indexes from the root
	value  any
}

func (n node) child(step, value any) node {
	return node{n.reader, append(slices.Clip(n.path), step), value}
}

func (n node) fail(format string, args ...any) {
	if r := n.reader; r.err == nil {
		r.err = &text.Error{File: r.name, Line: lineOf(r.json, n.path), Msg: n.place() + fmt.Sprintf(format, args...)}
	}
}

// place spells the path for a message, as in `cell 2: output 1: "text": `.
func (n node) place() string {
	var b strings.Builder
	for i := 0; i < len(n.path); i++ {
		key, ok := n.path[i].(string)
		switch {
		case (key == "cells" || key == "outputs") && i+1 < len(n.path):
			i++
			index, _ := n.path[i].(int)
			fmt.Fprintf(&b, "%s %d: ", strings.TrimSuffix(key, "s"), index+1)
		case ok:
			fmt.Fprintf(&b, "%q: ", key)
		}
	}
	return b.String()
}

func as[T any](n node, expected string) T {
	v, ok := n.value.(T)
	if !ok && n.value != nil {
		n.fail("found %s, expected %s", describe(n.value), expected)
	}
	return v
}

func describe(v any) string {
	switch v.(type) {
	case map[string]any:
		return "an object"
	case []any:
		return "a list"
	case string:
		return "a string"
	}
	return fmt.Sprint(v)
}

func (n node) string() string { return as[string](n, "a string") }

func (n node) metadata() map[string]any { return as[map[string]any](n, "an object") }

func (n node) integer() int {
	number := as[json.Number](n, "a whole number")
	v, err := strconv.Atoi(string(number))
	if number != "" && (err != nil || v < 0) {
		n.fail("found %s, expected a whole number", number)
	}
	return v
}

func (n node) list() []node {
	var items []node
	for i, v := range as[[]any](n, "a list") {
		items = append(items, n.child(i, v))
	}
	return items
}

// text converts a string, or a list of strings to be joined.
func (n node) text() string {
	if _, ok := n.value.([]any); !ok {
		return as[string](n, "a string or a list of strings")
	}
	var b strings.Builder
	for _, line := range n.list() {
		b.WriteString(line.string())
	}
	return b.String()
}

// An object hands out its fields, and keeps those that nobody took.
type object struct {
	node
	rest map[string]any
}

func (n node) object() object { return object{n, n.metadata()} }

func (o object) keys() []string { return slices.Sorted(maps.Keys(o.rest)) }

func (o object) take(key string) node {
	v := o.rest[key]
	delete(o.rest, key)
	return o.child(key, v)
}

func (o object) need(key string) node {
	if o.rest[key] == nil {
		o.fail("the field %q is missing", key)
	}
	return o.take(key)
}

// lineOf returns the line of the value at a path in valid JSON, or of as much of
// the path as exists.
func lineOf(data []byte, path []any) int {
	dec := json.NewDecoder(bytes.NewReader(data))
	at := 0
	for _, step := range path {
		if !descend(dec, step) {
			break
		}
		at = int(dec.InputOffset())
	}
	return lineAt(data, len(data)-len(bytes.TrimLeft(data[at:], " \t\r\n:,")))
}

// descend moves dec from just before a list or an object to just before its
// member with that index or key.
func descend(dec *json.Decoder, step any) bool {
	open, _ := dec.Token()
	if open != json.Delim('{') && open != json.Delim('[') {
		return false
	}
	for i := 0; dec.More(); i++ {
		var member any = i
		if open == json.Delim('{') {
			member, _ = dec.Token()
		}
		if member == step {
			return true
		}
		if dec.Decode(new(json.RawMessage)) != nil {
			break
		}
	}
	return false
}

func lineAt(data []byte, offset int) int {
	before := data[:max(offset, 0)]
	count := func(end string) int { return bytes.Count(before, []byte(end)) }
	return 1 + count("\n") + count("\r") - count("\r\n")
}
