package pipe

import (
	"errors"
	"fmt"
	"io"
	"math/bits"
)

// This file writes the three messages of the protocol in the format of
// encoding/gob. That package would add to the link of every cell that displays
// anything, and it would panic beside GoNB's client, which registers the same names.

// The numbers of the types. Those below 64 are built in.
const (
	intType       = 2
	bytesType     = 5
	stringType    = 6
	interfaceType = 8
	displayType   = 65 // struct{ Data map[string]any; DisplayID string }
	mapType       = 66
	commType      = 67 // struct{ Address string; Value any }
)

// A buffer is gob data being written.
type buffer []byte

func (b buffer) uint(n int) buffer {
	if n < 0x80 {
		return append(b, byte(n))
	}
	width := (bits.Len(uint(n)) + 7) / 8
	b = append(b, byte(-width))
	for i := width - 1; i >= 0; i-- {
		b = append(b, byte(n>>(8*i)))
	}
	return b
}

func (b buffer) int(n int) buffer {
	if n < 0 {
		return b.uint(^n<<1 | 1)
	}
	return b.uint(n << 1)
}

func (b buffer) string(s string) buffer { return append(b.uint(len(s)), s...) }

// counted appends data after its length, as a message or a []byte is written.
func (b buffer) counted(data []byte) buffer { return append(b.uint(len(data)), data...) }

// field starts the field of a struct that is skip after the last one written.
func (b buffer) field(skip int) buffer { return b.uint(skip) }

// end ends a struct.
func (b buffer) end() buffer { return b.uint(0) }

// any appends an interface value.
func (b buffer) any(typeName string, typeID int, value buffer) buffer {
	return b.string(typeName).int(typeID).counted(value)
}

// single starts a value that is not a struct.
func single() buffer { return buffer{0} }

// encodeTypes returns the messages that define the types, which come first.
func encodeTypes() []byte {
	define := func(id, kind int, name string) buffer {
		return buffer{}.int(-id).field(kind).field(1).field(1).string(name).field(1).int(id).end()
	}
	pair := func(id int, name, first string, firstType int, second string, secondType int) buffer {
		return define(id, 3, name).field(1).uint(2).
			field(1).string(first).field(1).int(firstType).end().
			field(1).string(second).field(1).int(secondType).end().
			end().end()
	}
	return buffer{}.
		counted(pair(displayType, "DisplayData", "Data", mapType, "DisplayID", stringType)).
		counted(define(mapType, 4, "Data").field(1).int(stringType).field(1).int(interfaceType).end().end()).
		counted(pair(commType, "CommValue", "Address", stringType, "Value", interfaceType))
}

func encodeDisplay(data map[string]any, displayID string, result bool) ([]byte, error) {
	b := buffer{}.int(displayType).field(1)
	if result {
		b = b.uint(len(data)+1).string(ResultMIME).any("string", stringType, single().string(""))
	} else {
		b = b.uint(len(data))
	}
	for mime, value := range data {
		switch value := value.(type) {
		case string:
			b = b.string(mime).any("string", stringType, single().string(value))
		case []byte:
			b = b.string(mime).any("[]uint8", bytesType, single().counted(value))
		default:
			return nil, fmt.Errorf("cannot display a %T as %s: expected a string or a []byte", value, mime)
		}
	}
	return buffer{}.counted(b.field(1).string(displayID).end()), nil
}

func encodeSync(n int) []byte {
	comm := buffer{}.field(1).string(SyncAddress).field(1).any("int", intType, single().int(n)).end()
	return buffer{}.counted(buffer{}.int(displayType).field(1).uint(1).string(CommMIME).any(TypePrefix+"CommValue", commType, comm).end())
}

// readMessage returns the next gob message, undecoded.
func readMessage(r io.Reader) ([]byte, error) {
	read := func(n int) ([]byte, error) {
		data := make([]byte, n)
		_, err := io.ReadFull(r, data)
		return data, err
	}
	head, err := read(1)
	if err != nil {
		return nil, err
	}
	size := int(head[0])
	if size >= 0x80 {
		if size < 0xfd {
			return nil, errors.New("the kernel's reply is too long")
		}
		if head, err = read(0x100 - size); err != nil {
			return nil, err
		}
		size = 0
		for _, b := range head {
			size = size<<8 | int(b)
		}
	}
	return read(size)
}
