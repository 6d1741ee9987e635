package recorder

import (
	"bytes"
	"reflect"
	"strconv"
	"strings"
	"unsafe"
)

// maxText is how many bytes of a string are read.
const maxText = 400

// quote returns JSON for a text that is all printable.
func quote(text string) string { return strconv.Quote(text) }

// scalar returns the text of a value that has no parts to show.
func scalar(v reflect.Value) (text string, ok bool) {
	switch v.Kind() {
	case reflect.Invalid:
		return "nil", true
	case reflect.Slice, reflect.Array, reflect.Struct:
		return "", false
	case reflect.Pointer, reflect.Map, reflect.Interface:
		return "nil", v.IsNil()
	case reflect.Func:
		return "func", true
	case reflect.Chan:
		return "chan(" + strconv.Itoa(v.Len()) + "/" + strconv.Itoa(v.Cap()) + ")", true
	case reflect.String:
		return literal(v.String()), true
	case reflect.Bool:
		return strconv.FormatBool(v.Bool()), true
	case reflect.Float32, reflect.Float64:
		return strconv.FormatFloat(v.Float(), 'g', -1, v.Type().Bits()), true
	case reflect.Complex64, reflect.Complex128:
		return strconv.FormatComplex(v.Complex(), 'g', -1, v.Type().Bits()), true
	case reflect.UnsafePointer:
		return "pointer", true
	}
	if path := v.Type().PkgPath(); path == "time" || strings.HasPrefix(path, "gridbook/") {
		if name, ok := nameOf(v); ok {
			return name, true
		}
	}
	var code int64
	if v.CanInt() {
		code, text = v.Int(), strconv.FormatInt(v.Int(), 10)
	} else {
		code, text = int64(v.Uint()), strconv.FormatUint(v.Uint(), 10)
	}
	// Nothing tells a character from a number of the same type, so both are given.
	if kind := v.Kind(); (kind == reflect.Uint8 && code < 0x80 || kind == reflect.Int32) &&
		strconv.IsPrint(rune(code)) {
		text += " '" + string(rune(code)) + "'"
	}
	return text, true
}

// literal returns a string as Go writes it. What is cut from a long one is counted after it.
func literal(s string) string {
	if len(s) <= maxText {
		return strconv.Quote(s)
	}
	head := strings.ToValidUTF8(s[:maxText], "")
	return strconv.Quote(head) + "… +" + strconv.Itoa(len(s)-len(head))
}

// nameOf returns what a value of Go's library, or of gridbook's, calls itself.
func nameOf(v reflect.Value) (name string, ok bool) {
	defer func() { _ = recover() }() // A number that is none of its type's constants stays a number.
	named, ok := v.Interface().(interface{ String() string })
	if !ok {
		return "", false
	}
	ok = false // until String has returned
	name = named.String()
	return name, true
}

// A Board is the picture of a value that is a board of one of the problems.
type Board struct {
	Text   string // in a few words
	First  int    // the number of its first row and column
	Figure string // as JSON
}

// Draw returns the picture of a value, or nil. It is set if the program imports package boards.
var Draw func(value any) *Board

// known reads the values of other packages that say more of themselves than their exported fields do.
func (r *reader) known(v reflect.Value, depth int) (item string, ok bool) {
	t := v.Type()
	if t.Kind() != reflect.Struct {
		return "", false
	}
	if Draw != nil && strings.HasPrefix(t.PkgPath(), "gridbook/") {
		if b := Draw(v.Addr().Interface()); b != nil {
			return r.board(b), true
		}
	}
	switch t.PkgPath() + "." + t.Name() {
	case "strings.Builder":
		return quote(literal(v.Addr().Interface().(*strings.Builder).String())), true
	case "bytes.Buffer":
		text := v.Addr().Interface().(*bytes.Buffer).Bytes()
		return quote(literal(unsafe.String(unsafe.SliceData(text), len(text)))), true
	case "math/big.Int", "time.Time":
		if n, ok := v.Addr().Interface().(interface{ BitLen() int }); ok && n.BitLen() > 3*maxText {
			return cut, true
		}
		name, ok := nameOf(v.Addr())
		return quote(name), ok
	case "errors.errorString", "fmt.wrapError":
		return quote(literal(v.Field(0).String())), true
	case "strings.Reader": // what is yet to be read
		text := v.FieldByName("s").String()
		return quote(literal(text[min(int(v.FieldByName("i").Int()), len(text)):])), true
	case "container/list.List":
		length := int(v.FieldByName("len").Int())
		items := make([]string, min(length, maxRow))
		for i, e := 0, field(v, 0); i < len(items); i++ { // from its root, by each element's next
			e = field(e, 0).Elem()
			items[i] = r.item(e.FieldByName("Value"), depth, maxRow)
		}
		return r.list(items, length, false), true
	}
	return "", false
}

func (r *reader) board(b *Board) string {
	item, ok := r.boards[b]
	if !ok {
		item = r.node(`{"text":` + quote(b.Text) + `,"first":` + strconv.Itoa(b.First) + `,"figure":` + b.Figure + "}")
		r.boards[b], r.read = item, r.read+4*len(b.Figure) // to draw it took about as long
	}
	return item
}
