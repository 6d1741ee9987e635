package snapshot

import (
	"reflect"
	"unsafe"
)

// Detach returns a copy of a value that shares no slice or map with it. If deep is set,
// it shares no pointer either, but for errors, which are known by theirs.
func Detach(value any, deep bool) any {
	copies := map[place]reflect.Value{}
	// Each value in the queue can be set, and is so far a shallow copy.
	queue := []reflect.Value{reflect.ValueOf(&value).Elem()}
	var inserts []func() // an entry of a map or an interface is put in place once it is complete
	settable := func(v reflect.Value) reflect.Value {
		c := reflect.New(v.Type()).Elem()
		c.Set(v)
		queue = append(queue, c)
		return c
	}
	for ; len(queue) > 0; queue = queue[1:] {
		v := queue[0]
		switch kind := v.Kind(); {
		case isFlat(v.Type()):
		case kind == reflect.Struct:
			for i := range v.NumField() {
				field := v.Field(i)
				queue = append(queue, reflect.NewAt(field.Type(), unsafe.Pointer(field.UnsafeAddr())).Elem())
			}
		case kind == reflect.Array:
			queue = appendElements(queue, v)
		case v.IsNil(), kind == reflect.Pointer && (!deep || v.Type().Implements(reflect.TypeFor[error]())):
		case kind == reflect.Interface:
			inner := settable(v.Elem())
			inserts = append(inserts, func() { v.Set(inner) })
		case copies[placeOf(v)].IsValid():
			v.Set(copies[placeOf(v)])
		default:
			var c reflect.Value
			switch kind {
			case reflect.Pointer:
				c = settable(v.Elem()).Addr()
			case reflect.Slice:
				c = reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v)
				queue = appendElements(queue, c)
			default:
				c = reflect.MakeMap(v.Type())
				for key, entry := range v.Seq2() {
					key, entry = settable(key), settable(entry)
					inserts = append(inserts, func() { c.SetMapIndex(key, entry) })
				}
			}
			copies[placeOf(v)] = c
			v.Set(c)
		}
	}
	for i := len(inserts) - 1; i >= 0; i-- { // the innermost first
		inserts[i]()
	}
	return value
}
