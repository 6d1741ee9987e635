package display

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/draw"
	"image/png"
)

// maxPixels bounds an image, whose bounds may be as large as an int.
const maxPixels = 25_000_000

// Image shows a picture at its own size, as a PNG. It may have up to 25 million
// pixels. What is transparent shows white, so that black is seen in a dark theme too.
func Image(picture image.Image) { anew.image(picture) }

func (to place) image(picture image.Image) {
	if isNil(picture) {
		warn("the image is nil")
		return
	}
	size := picture.Bounds().Size()
	name := fmt.Sprintf("image of %d×%d pixels", size.X, size.Y)
	if size.X <= 0 || size.Y <= 0 || size.X > maxPixels/size.Y {
		warn("cannot show an " + name + ": it must have from 1 to 25 million")
		return
	}
	var file bytes.Buffer
	if err := png.Encode(&file, onWhite(picture)); err != nil {
		warn(err)
		return
	}
	to.send("image/png", base64.StdEncoding.EncodeToString(file.Bytes()), name)
}

func onWhite(picture image.Image) image.Image {
	if known, ok := picture.(interface{ Opaque() bool }); ok && known.Opaque() {
		return picture
	}
	paper := image.NewRGBA(picture.Bounds())
	draw.Draw(paper, paper.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(paper, paper.Rect, picture, paper.Rect.Min, draw.Over)
	return paper
}
