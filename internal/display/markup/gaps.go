package markup

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
)

// JSON has no NaN or infinity, and a field of type float64 can hold nothing but
// a number. So a copy of the options gets this number in their place, which is
// exact as a float32 too; and in the JSON it becomes null, which ECharts draws
// as a gap.
const standIn = -0x1.7654p+127

// maxDepth ends the copy of options that hold themselves, which JSON then refuses.
const maxDepth = 200

// notFinite reports whether err is JSON's refusal of NaN or an infinity.
func notFinite(err error) bool {
	refused, ok := errors.AsType[*json.UnsupportedValueError](err)
	return ok && refused.Value.CanFloat()
}

func (s *spec) encodeWithGaps() ([]byte, error) {
	var g gaps
	s.Option, _ = g.copy(reflect.ValueOf(s.Option), 0).Interface().(map[string]any)
	s.Note = fmt.Sprintf("%d values are NaN or infinite, and are left out.", g.count)
	if g.count == 1 {
		s.Note = "1 value is NaN or infinite, and is left out."
	}
	data, err := json.Marshal(s)
	for _, number := range []any{float64(standIn), float32(standIn)} {
		written, _ := json.Marshal(number)
		data = bytes.ReplaceAll(data, written, []byte("null"))
	}
	return data, err
}

type gaps struct {
	count   int
	tooDeep bool
}

// copy returns v with standIn for each number that is not finite. The chart
// itself is its author's, and stays as it is.
func (g *gaps) copy(v reflect.Value, depth int) reflect.Value {
	if g.tooDeep = g.tooDeep || depth > maxDepth; g.tooDeep || v.IsZero() {
		return v
	}
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	switch v.Kind() {
	case reflect.Float32, reflect.Float64:
		if math.IsNaN(v.Float()) || math.IsInf(v.Float(), 0) {
			g.count++
			copied.SetFloat(standIn)
		}
	case reflect.Interface:
		copied.Set(g.copy(v.Elem(), depth+1))
	case reflect.Pointer:
		copied.Set(reflect.New(v.Type().Elem()))
		copied.Elem().Set(g.copy(v.Elem(), depth+1))
	case reflect.Slice, reflect.Array:
		if v.Kind() == reflect.Slice {
			copied.Set(reflect.MakeSlice(v.Type(), v.Len(), v.Len()))
		}
		for i := range v.Len() {
			copied.Index(i).Set(g.copy(v.Index(i), depth+1))
		}
	case reflect.Map:
		copied.Set(reflect.MakeMap(v.Type()))
		for entry := v.MapRange(); entry.Next(); {
			copied.SetMapIndex(entry.Key(), g.copy(entry.Value(), depth+1))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			if f := v.Type().Field(i); (f.IsExported() || f.Anonymous) && f.Tag.Get("json") != "-" {
				part := exposed(copied.Field(i))
				part.Set(g.copy(part, depth+1))
			}
		}
	}
	return copied
}
