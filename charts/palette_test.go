package charts

import (
	"fmt"
	"math"
	"slices"
	"testing"
)

// linear returns a colour's red, green and blue in linear light.
func linear(t *testing.T, hex string) (rgb [3]float64) {
	var bytes [3]int
	if _, err := fmt.Sscanf(hex, "#%02x%02x%02x", &bytes[0], &bytes[1], &bytes[2]); err != nil {
		t.Fatal(hex, err)
	}
	for i, b := range bytes {
		if rgb[i] = float64(b) / 255 / 12.92; b > 10 {
			rgb[i] = math.Pow((float64(b)/255+0.055)/1.055, 2.4)
		}
	}
	return rgb
}

// contrast is the ratio that WCAG defines.
func contrast(t *testing.T, a, b string) float64 {
	light := func(hex string) float64 {
		c := linear(t, hex)
		return 0.2126*c[0] + 0.7152*c[1] + 0.0722*c[2] + 0.05
	}
	return max(light(a), light(b)) / min(light(a), light(b))
}

func TestWordsAndLinesStandOut(t *testing.T) {
	for _, fill := range slices.Concat(tones[:Solid], tones[cream:faint], diverging[:], sequential[:]) {
		if light, dark := contrast(t, fill.light, ink.light), contrast(t, fill.dark, ink.dark); min(light, dark) < 4.5 {
			t.Errorf("words on %v have a contrast of %.1f and %.1f", fill, light, dark)
		}
	}
	page := tones[Plain]
	for _, c := range append(strokes[:], accent, muted, tones[Solid]) {
		if light, dark := contrast(t, c.light, page.light), contrast(t, c.dark, page.dark); min(light, dark) < 3 {
			t.Errorf("%v has a contrast of %.1f and %.1f with the page", c, light, dark)
		}
	}
}

// Without red or green cones, what is left of hue is the axis from blue to yellow.
func TestOpposedColoursDifferInBlueAgainstYellow(t *testing.T) {
	blueness := func(hex string) float64 {
		c := linear(t, hex)
		return math.Cbrt(c[2]) - math.Cbrt((c[0]+c[1])/2)
	}
	for _, pair := range [][2]colour{
		{tones[Blue], tones[Orange]}, {diverging[4], diverging[0]}, {diverging[3], diverging[1]},
		{strokes[0], strokes[1]},
	} {
		for _, c := range [][2]string{{pair[0].light, pair[1].light}, {pair[0].dark, pair[1].dark}} {
			if blueness(c[0]) < 0.1 || blueness(c[1]) > -0.1 {
				t.Errorf("%v are at %.2f and %.2f", c, blueness(c[0]), blueness(c[1]))
			}
		}
	}
}
