package display

import (
	"image"
	"image/color"
	"testing"
)

func TestTransparentPixelsShowWhite(t *testing.T) {
	picture := image.NewRGBA(image.Rect(-5, 3, -3, 4))
	picture.Set(-5, 3, color.Black)
	shown := onWhite(picture)
	if shown.At(-5, 3) != (color.RGBA{A: 255}) || shown.At(-4, 3) != (color.RGBA{255, 255, 255, 255}) {
		t.Errorf("got %v and %v, want black and white", shown.At(-5, 3), shown.At(-4, 3))
	}
}
