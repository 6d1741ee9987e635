// Package calls is the table of a secret function's answers, as a student's notebook has it.
//
// Students keep their notebooks, so every release reads version 1: "1:" and then, in base 64,
// each call's key, the length of its results as a varint, and the results.
package calls

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Variable is the environment variable that names the folder in which calls are recorded.
const Variable = "GRIDBOOK_RECORD"

const version = "1:"

// A Key is the checksum of a call's arguments.
type Key [8]byte

// Append adds a call to some others.
func Append(calls []byte, key Key, results []byte) []byte {
	return append(binary.AppendUvarint(append(calls, key[:]...), uint64(len(results))), results...)
}

// split returns the results of each call, as far as they are whole, and reports whether all are.
func split(calls []byte) (all map[Key][]byte, whole bool) {
	all = map[Key][]byte{}
	for len(calls) > len(Key{}) {
		key, rest := Key(calls), calls[len(Key{}):]
		length, size := binary.Uvarint(rest)
		if size <= 0 || length > uint64(len(rest)-size) {
			break
		}
		all[key], calls = rest[size:][:length], rest[size:][length:]
	}
	return all, len(calls) == 0
}

// Table returns the table of some calls. It is the same in whatever order, and however often, they were made.
func Table(calls []byte) string {
	all, _ := split(calls) // a program that was ended may have left a part of one
	var sorted []byte
	for _, key := range slices.SortedFunc(maps.Keys(all), func(a, b Key) int { return bytes.Compare(a[:], b[:]) }) {
		sorted = Append(sorted, key, all[key])
	}
	return version + base64.RawURLEncoding.EncodeToString(sorted)
}

// Read returns the results of each call in a table.
func Read(table string) (map[Key][]byte, error) {
	encoded, isKnown := strings.CutPrefix(table, version)
	calls, err := base64.RawURLEncoding.DecodeString(encoded)
	all, whole := split(calls)
	if !isKnown || err != nil || !whole {
		return nil, fmt.Errorf("the table of answers that begins %.8q is damaged, or from a later gridbook", table)
	}
	return all, nil
}
