package pipe

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestJSON(t *testing.T) {
	sent := Display{ID: "id", Result: true, Data: map[string]any{
		"text/plain":       "<é>",
		"image/png":        []byte{0xff, 0, 1},
		"image/svg+xml":    []byte("<svg/>"),
		"application/json": `{"a": [1]}`,
	}}
	encoded, err := Encode(sent)
	if err != nil {
		t.Fatal(err)
	}
	if raw, err := DecodeRaw(encoded); err != nil || !cmp.Equal(raw, sent) {
		t.Errorf("DecodeRaw gives %v, %v", raw, err)
	}
	want := Display{ID: "id", Result: true, Data: map[string]any{
		"text/plain":       "<é>",
		"image/png":        "/wAB",
		"image/svg+xml":    "<svg/>",
		"application/json": map[string]any{"a": []any{1.0}},
	}}
	if got, err := Decode(encoded); err != nil || !cmp.Equal(got, want) {
		t.Errorf("Decode: %v\n%s", err, cmp.Diff(want, got))
	}
	if _, err := Decode(encoded[:20]); err == nil {
		t.Error("half a display was read")
	}
}
