package recorded

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"unsafe"
)

// Values are written by their shape, with unexported fields too, and equal ones give the same bytes on every
// machine. A length or a pointer starts with 0 for nil. A pointer that was met before is written as its number.

type encoder struct {
	data     []byte
	isResult bool // it must be read back, which an argument need not be
	numbers  map[pointer]int
}

type pointer struct {
	to      reflect.Type
	address unsafe.Pointer
}

func (e *encoder) number(n uint64) { e.data = binary.AppendUvarint(e.data, n) }

func (e *encoder) text(s string) {
	e.number(uint64(len(s)))
	e.data = append(e.data, s...)
}

func (e *encoder) pointee(p any) { e.value(reflect.ValueOf(p).Elem()) }

// field returns a field of an addressable struct, as if it were exported.
func field(v reflect.Value, i int) reflect.Value {
	return reflect.NewAt(v.Field(i).Type(), v.Field(i).Addr().UnsafePointer()).Elem()
}

func addressable(v reflect.Value) reflect.Value {
	c := reflect.New(v.Type()).Elem()
	c.Set(v)
	return c
}

// value writes a value, which is addressable.
func (e *encoder) value(v reflect.Value) {
	switch kind := v.Kind(); {
	case v.CanInt():
		e.data = binary.AppendVarint(e.data, v.Int())
	case v.CanUint():
		e.number(v.Uint())
	case v.CanFloat():
		e.number(math.Float64bits(v.Float()))
	case v.CanComplex():
		e.number(math.Float64bits(real(v.Complex())))
		e.number(math.Float64bits(imag(v.Complex())))
	case kind == reflect.String:
		e.text(v.String())
	case kind == reflect.Struct:
		for i := range v.NumField() {
			e.value(field(v, i))
		}
	case kind == reflect.Array:
		e.elements(v)
	case v.IsZero():
		e.number(0)
	case kind == reflect.Bool:
		e.number(1)
	case kind == reflect.Slice:
		e.number(uint64(1 + v.Len()))
		e.elements(v)
	case kind == reflect.Map:
		e.number(uint64(1 + v.Len()))
		e.entries(v)
	case kind == reflect.Pointer:
		e.pointer(v)
	case v.Type() == reflect.TypeFor[error]():
		e.number(1)
		e.text(v.Interface().(error).Error())
	case kind == reflect.Interface && !e.isResult:
		e.text(v.Elem().Kind().String())
		e.value(addressable(v.Elem()))
	default:
		panic(fmt.Sprintf("a secret function cannot take or return a %v, since that cannot be handed out", v.Type()))
	}
}

func (e *encoder) elements(v reflect.Value) {
	for i := range v.Len() {
		e.value(v.Index(i))
	}
}

// entries writes those of a map, in the order of their keys' bytes.
func (e *encoder) entries(v reflect.Value) {
	type entry struct {
		order      []byte
		key, value reflect.Value
	}
	var all []entry
	for key, value := range v.Seq2() {
		var alone encoder
		alone.value(addressable(key))
		all = append(all, entry{alone.data, addressable(key), addressable(value)})
	}
	slices.SortFunc(all, func(a, b entry) int { return bytes.Compare(a.order, b.order) })
	for _, each := range all {
		e.value(each.key)
		e.value(each.value)
	}
}

func (e *encoder) pointer(v reflect.Value) {
	at := pointer{v.Type(), v.UnsafePointer()}
	if n, met := e.numbers[at]; met {
		e.number(uint64(2 + n))
		return
	}
	if e.numbers == nil {
		e.numbers = map[pointer]int{}
	}
	e.numbers[at] = len(e.numbers)
	e.number(1)
	e.value(v.Elem())
}

// A decoder reads what an encoder wrote for the same types.
type decoder struct {
	data     []byte
	pointers []reflect.Value
}

func (d *decoder) take(n int) []byte {
	taken := d.data[:n]
	d.data = d.data[n:]
	return taken
}

func (d *decoder) number() uint64 {
	n, size := binary.Uvarint(d.data)
	d.take(size)
	return n
}

func (d *decoder) length() int    { return int(d.number()) }
func (d *decoder) float() float64 { return math.Float64frombits(d.number()) }
func (d *decoder) pointee(p any)  { d.value(reflect.ValueOf(p).Elem()) }

// value sets a zero value.
func (d *decoder) value(v reflect.Value) {
	switch kind := v.Kind(); {
	case v.CanInt():
		n, size := binary.Varint(d.data)
		d.take(size)
		v.SetInt(n)
	case v.CanUint():
		v.SetUint(d.number())
	case v.CanFloat():
		v.SetFloat(d.float())
	case v.CanComplex():
		v.SetComplex(complex(d.float(), d.float()))
	case kind == reflect.String:
		v.SetString(string(d.take(d.length())))
	case kind == reflect.Struct:
		for i := range v.NumField() {
			d.value(field(v, i))
		}
	case kind == reflect.Array:
		d.elements(v)
	default:
		if n := d.length(); n > 0 {
			d.nonZero(v, n-1)
		}
	}
}

func (d *decoder) elements(v reflect.Value) {
	for i := range v.Len() {
		d.value(v.Index(i))
	}
}

// nonZero sets a value that begins with 1 + n.
func (d *decoder) nonZero(v reflect.Value, n int) {
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		v.SetBool(true)
	case kind == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), n, n))
		d.elements(v)
	case kind == reflect.Map:
		v.Set(reflect.MakeMap(v.Type()))
		for range n {
			key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
			d.value(key)
			d.value(value)
			v.SetMapIndex(key, value)
		}
	case kind == reflect.Pointer && n > 0:
		v.Set(d.pointers[n-1])
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		d.pointers = append(d.pointers, addressable(v))
		d.value(v.Elem())
	default:
		v.Set(reflect.ValueOf(errors.New(string(d.take(d.length())))))
	}
}
