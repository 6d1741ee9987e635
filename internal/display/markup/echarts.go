package markup

// What go-echarts keeps out of a chart's options is read here by reflection:
// importing its types would slow the link of every cell that shows anything.

import (
	"reflect"
	"strconv"
	"strings"
)

const goECharts = "github.com/go-echarts/go-echarts/v2/"

func isType(v reflect.Value, pkg, name string) bool {
	return v.IsValid() && v.Type().PkgPath() == goECharts+pkg && v.Type().Name() == name
}

// concrete follows pointers and interfaces. It gives the zero Value for nil.
func concrete(v reflect.Value) reflect.Value {
	for v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	return v
}

// field follows a chain of field names. It gives the zero Value if one is missing.
func field(v reflect.Value, names ...string) reflect.Value {
	for _, name := range names {
		if v = concrete(v); v.Kind() != reflect.Struct {
			return reflect.Value{}
		}
		f, ok := v.Type().FieldByName(name)
		if !ok {
			return reflect.Value{}
		}
		v, _ = v.FieldByIndexErr(f.Index) // It lies in an embedded pointer that is nil.
	}
	return v
}

// exposed returns an addressable value as if its field were exported.
func exposed(v reflect.Value) reflect.Value {
	return reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Elem()
}

// PageCharts returns the charts of a go-echarts components.Page, if v is one.
func PageCharts(v any) (list []any, ok bool) {
	page := concrete(reflect.ValueOf(v))
	if !isType(page, "components", "Page") {
		return nil, false
	}
	for _, c := range field(page, "Charts").Seq2() {
		list = append(list, c.Interface())
	}
	return list, true
}

// validate readies c, as rendering it would.
func validate(c Chart) {
	c = whole(c)
	v := reflect.ValueOf(c)
	var labels, given reflect.Value // of the first x axis, and as its author set them
	if axes := field(v, "XAxisList"); axes.Kind() == reflect.Slice && axes.Len() > 0 {
		labels = field(axes.Index(0), "Data")
	}
	if set := field(v, "xAxisData"); labels.CanSet() && set.CanAddr() {
		if given = exposed(set).Elem(); !given.IsValid() {
			given = reflect.ValueOf(labels.Interface())
		}
	}
	// The labels can be set in two ways, and each kind of chart drops one of them.
	defer func() {
		_ = recover() // A bare RectChart panics if an axis has no label options.
		sideways := field(v, "isXYReversal")
		if given.IsValid() && labels.IsNil() && (!sideways.IsValid() || !sideways.Bool()) {
			labels.Set(given)
		}
	}()
	c.Validate()
}

// whole returns the chart that c is a part of. A chain of calls that ends in
// SetGlobalOptions gives only the RectChart inside a Bar, which knows nothing of
// XYReversal; but its renderer still points to the Bar.
func whole(c Chart) Chart {
	part := reflect.ValueOf(c)
	if !isType(concrete(part), "charts", "RectChart") {
		return c
	}
	outer := concrete(field(part, "Renderer", "c"))
	if inner := field(outer, "RectChart"); inner.CanAddr() && inner.Addr().Pointer() == part.Pointer() {
		if chart, ok := exposed(outer).Addr().Interface().(Chart); ok {
			return chart
		}
	}
	return c
}

// A canvas is what a chart's Initialization asks for, beyond go-echarts' defaults.
type canvas struct {
	Height    int    `json:"height,omitempty"` // in pixels
	CSSHeight string `json:"cssHeight,omitempty"`
	CSSWidth  string `json:"cssWidth,omitempty"`
	Theme     string `json:"theme,omitempty"`
}

func canvasOf(c Chart) (wanted canvas) {
	setting := func(name, usual string) string {
		v := field(reflect.ValueOf(c), "Initialization", name)
		if v.Kind() != reflect.String || v.String() == usual {
			return ""
		}
		return v.String()
	}
	wanted.CSSWidth, wanted.Theme = setting("Width", "900px"), setting("Theme", "white")
	height := setting("Height", "")
	if pixels, err := strconv.Atoi(strings.TrimSuffix(height, "px")); err == nil {
		wanted.Height = pixels
	} else {
		wanted.CSSHeight = height
	}
	return wanted
}
