//go:build !wasip1

package pipe

import (
	"math/bits"
	"slices"
)

// This file writes GoNB's messages in the format that encoding/gob documents.
// That package cannot do it for us: a value in an interface travels under a
// registered name, and registering GoNB's names panics in a program that also
// holds GoNB's own client.

// The numbers of the types. Those below 64 are built in.
const (
	intType       = 2
	bytesType     = 5
	stringType    = 6
	interfaceType = 8
	displayType   = 65 // struct{ Data map[string]any; DisplayID string }
	mapType       = 66 // map[string]any
	commType      = 67 // struct{ Address string; Value any }
)

// encodeTypes returns the messages that define the types, which come first.
func encodeTypes() []byte {
	return slices.Concat(
		defineStruct(displayType, "DisplayData", member("Data", mapType), member("DisplayID", stringType)),
		defineMap(mapType, "Data", stringType, interfaceType),
		defineStruct(commType, "CommValue", member("Address", stringType), member("Value", interfaceType)),
	)
}

// encodeDisplay returns the message for a display whose values are strings or bytes.
func encodeDisplay(d Display) []byte {
	var entries [][]byte
	for mime, value := range d.Data {
		switch value := value.(type) {
		case string:
			entries = append(entries, entry(mime, boxedString(value)))
		case []byte:
			entries = append(entries, entry(mime, boxed("[]uint8", bytesType, single(counted(value)))))
		}
	}
	if d.Result {
		entries = append(entries, entry(ResultMIME, boxedString("")))
	}
	if d.Clear {
		entries = append(entries, entry(ClearMIME, boxedString("")))
	}
	return message(displayType, structOf(list(entries...), text(d.ID)))
}

// encodeSync returns the message that asks the kernel to acknowledge number n.
func encodeSync(n int) []byte {
	comm := structOf(text(SyncAddress), boxed("int", intType, single(signed(n))))
	data := list(entry(CommMIME, boxed(TypePrefix+"CommValue", commType, comm)))
	return message(displayType, structOf(data))
}

// A type is defined by a message under its negated number. The message is a
// struct with one field for each kind of type: array, slice, struct and map.

func defineStruct(id int, name string, members ...[]byte) []byte {
	definition := structOf(structOf(text(name), signed(id)), list(members...))
	return message(-id, structOf(nil, nil, definition))
}

func defineMap(id int, name string, keyType, valueType int) []byte {
	definition := structOf(structOf(text(name), signed(id)), signed(keyType), signed(valueType))
	return message(-id, structOf(nil, nil, nil, definition))
}

func member(name string, typeID int) []byte { return structOf(text(name), signed(typeID)) }

// message frames a value with its length and its type.
func message(typeID int, value []byte) []byte { return counted(append(signed(typeID), value...)) }

// structOf writes each field that is not nil after its distance from the one before.
func structOf(fields ...[]byte) []byte {
	var b []byte
	last := -1
	for i, field := range fields {
		if field != nil {
			b = slices.Concat(b, unsigned(i-last), field)
			last = i
		}
	}
	return append(b, 0)
}

// list writes a slice of the items, or a map if they are entries.
func list(items ...[]byte) []byte { return append(unsigned(len(items)), slices.Concat(items...)...) }

func entry(key string, value []byte) []byte { return append(text(key), value...) }

// boxed writes a value that is held in an interface.
func boxed(typeName string, typeID int, value []byte) []byte {
	return slices.Concat(text(typeName), signed(typeID), counted(value))
}

func boxedString(s string) []byte { return boxed("string", stringType, single(text(s))) }

// single marks a boxed value that is not a struct.
func single(value []byte) []byte { return append([]byte{0}, value...) }

func text(s string) []byte { return counted([]byte(s)) }

func counted(data []byte) []byte { return append(unsigned(len(data)), data...) }

// signed keeps the sign in the lowest bit.
func signed(n int) []byte {
	if n < 0 {
		return unsigned(^n<<1 | 1)
	}
	return unsigned(n << 1)
}

// unsigned writes a small number as one byte, and any other as its negated
// width and then its bytes, highest first.
func unsigned(n int) []byte {
	if n < 0x80 {
		return []byte{byte(n)}
	}
	width := (bits.Len(uint(n)) + 7) / 8
	b := []byte{byte(-width)}
	for i := width - 1; i >= 0; i-- {
		b = append(b, byte(n>>(8*i)))
	}
	return b
}
