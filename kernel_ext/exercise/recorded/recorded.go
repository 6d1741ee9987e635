// Package recorded lets a student's notebook give the answers of a function that it does not have.
//
// The code that gridbook writes in place of a secret function calls it, and a lesson never
// needs to. At export, [Record] notes what the teacher's function answers to the public checks.
// [Answer] gives that back from a table, in which the arguments are only checksums.
package recorded

import (
	"bytes"
	"errors"
	"hash/fnv"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"gridbook/internal/check"
	"gridbook/internal/check/calls"
)

// keyOf returns the checksum of a call's arguments, given pointers to them. It reads each
// io.Reader to its end, and puts another with that text in its place.
func keyOf(args []any) calls.Key {
	var e encoder
	for _, arg := range args {
		switch arg := arg.(type) {
		case *io.Writer:
		case *io.Reader:
			text, _ := io.ReadAll(*arg) // the function would have had no more either
			*arg = bytes.NewReader(text)
			e.text(string(text))
		default:
			e.pointee(arg)
		}
	}
	sum := fnv.New64a()
	sum.Write(e.data)
	return calls.Key(sum.Sum(nil))
}

// Record makes a call, and adds it to the named file in the folder of [calls.Variable].
// args and results are pointers. What the call writes to an io.Writer is among its results.
func Record(name string, args []any, call func(), results ...any) {
	key := keyOf(args)
	var written []*strings.Builder
	for _, arg := range args {
		if w, ok := arg.(*io.Writer); ok {
			written = append(written, &strings.Builder{})
			*w = io.MultiWriter(*w, written[len(written)-1])
		}
	}
	call()
	e := encoder{isResult: true}
	for _, text := range written {
		e.text(text.String())
	}
	for _, result := range results {
		e.pointee(result)
	}
	path := filepath.Join(os.Getenv(calls.Variable), name)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err == nil {
		_, err = file.Write(calls.Append(nil, key, e.data))
		err = errors.Join(err, file.Close())
	}
	if err != nil {
		panic(err)
	}
}

// tables holds the entries of each table that has been read.
var tables sync.Map

// Answer does what the recorded call with the same arguments did. args and results are as for
// [Record]. If there was no such call, it panics in a way that a check knows.
func Answer(table string, args []any, results ...any) {
	known, ok := tables.Load(table)
	if !ok {
		all, err := calls.Read(table)
		if err != nil {
			panic(err)
		}
		known, _ = tables.LoadOrStore(table, all)
	}
	data, ok := known.(map[calls.Key][]byte)[keyOf(args)]
	if !ok {
		panic(check.UnknownPanic)
	}
	d := decoder{data: data}
	for _, arg := range args {
		if w, ok := arg.(*io.Writer); ok {
			_, _ = (*w).Write(d.take(d.length())) // as the function took no notice of an error, or returned it
		}
	}
	for _, result := range results {
		d.pointee(result)
	}
}
