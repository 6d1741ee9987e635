package highlight

import (
	"fmt"
	"html"
	"strconv"
	"strings"
	"unicode/utf8"

	"gridbook/internal/lazy"
)

// escapePattern finds a terminal's escape sequences. Group 1 holds the
// parameters of one that sets the style.
var escapePattern = lazy.Regexp(`\x1b(?:\[([0-9;:]*)m|\[[0-?]*[ -/]*[@-~]|\][^\a\x1b\n]*(?:\a|\x1b\\)|[ -/]*[0-~]?)`)

// Terminal returns a program's output as HTML for a pre element, as a terminal
// would have left it: with its colours, and with what a carriage return or a
// backspace took back gone. A colour is a custom property, --fg or --bg, so that
// the style sheet can keep it legible in either theme.
func Terminal(output string) string {
	output = overstrike(output)
	if !strings.Contains(output, "\x1b") {
		return html.EscapeString(output)
	}
	var b strings.Builder
	var p pen
	at := 0
	for _, m := range escapePattern().FindAllStringSubmatchIndex(output, -1) {
		b.WriteString(p.write(output[at:m[0]]))
		if at = m[1]; m[2] >= 0 {
			p.set(output[m[2]:m[3]])
		}
	}
	return b.String() + p.write(output[at:])
}

// overstrike keeps the last thing drawn on each line.
func overstrike(s string) string {
	if !strings.ContainsAny(s, "\r\b") {
		return s
	}
	lines := strings.Split(s, "\n")
	for i, line := range lines {
		line = strings.TrimRight(line, "\r")
		var kept []byte
		for _, c := range []byte(line[strings.LastIndex(line, "\r")+1:]) {
			if c == '\b' {
				_, size := utf8.DecodeLastRune(kept)
				kept = kept[:len(kept)-size]
			} else {
				kept = append(kept, c)
			}
		}
		lines[i] = string(kept)
	}
	return strings.Join(lines, "\n")
}

// A pen is the style that text is written in. Colours are CSS, or empty.
type pen struct {
	fg, bg                           string
	bold, italic, underline, inverse bool
}

func (p *pen) write(text string) string {
	text = html.EscapeString(text)
	if text == "" || *p == (pen{}) {
		return text
	}
	class, style := "ansi", ""
	for _, flag := range []struct {
		name string
		on   bool
	}{{"bold", p.bold}, {"italic", p.italic}, {"underline", p.underline}, {"inverse", p.inverse}} {
		if flag.on {
			class += " " + flag.name
		}
	}
	if p.fg != "" {
		style += "--fg:" + p.fg + ";"
	}
	if p.bg != "" {
		style += "--bg:" + p.bg + ";"
	}
	return `<span class="` + class + `" style="` + style + `">` + text + "</span>"
}

// set applies the parameters of a Select Graphic Rendition sequence.
func (p *pen) set(parameters string) {
	var codes []int
	for field := range strings.SplitSeq(strings.NewReplacer("::", ";", ":", ";").Replace(parameters), ";") {
		n, _ := strconv.Atoi(field)
		codes = append(codes, min(n, 255))
	}
	for len(codes) > 0 {
		code := codes[0]
		codes = codes[1:]
		switch {
		case code == 0:
			*p = pen{}
		case code == 1, code == 22:
			p.bold = code == 1
		case code == 3, code == 23:
			p.italic = code == 3
		case code == 4, code == 24:
			p.underline = code == 4
		case code == 7, code == 27:
			p.inverse = code == 7
		case code/10 == 3, code/10 == 9:
			p.fg, codes = colour(code%10, codes)
		case code/10 == 4, code/10 == 10:
			p.bg, codes = colour(code%10, codes)
		}
	}
}

// colour returns the colour with a code's last digit, and the parameters that it
// did not use.
func colour(digit int, rest []int) (string, []int) {
	switch {
	case digit < 8:
		return palette(digit), rest
	case digit == 8 && len(rest) >= 2 && rest[0] == 5:
		return palette(rest[1]), rest[2:]
	case digit == 8 && len(rest) >= 4 && rest[0] == 2:
		return rgb(rest[1], rest[2], rest[3]), rest[4:]
	}
	return "", rest
}

// palette returns one of a terminal's 256 colours.
func palette(n int) string {
	switch {
	case n < 16:
		return [...]string{"#555", "#e5232e", "#0a9a3c", "#c48a00", "#2472f2", "#c22fc2", "#0095a8", "#888"}[n%8]
	case n < 232:
		level := [...]int{0, 95, 135, 175, 215, 255}
		return rgb(level[(n-16)/36], level[(n-16)/6%6], level[(n-16)%6])
	}
	grey := 8 + 10*(n-232)
	return rgb(grey, grey, grey)
}

func rgb(r, g, b int) string { return fmt.Sprintf("#%02x%02x%02x", r, g, b) }
