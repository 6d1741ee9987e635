package charts

// A Tone is the colour of a cell or a node. Each has a twin for dark pages, and
// words can be read on all of them.
type Tone int

// The tones. Blue and Orange are the pair that all readers tell apart best.
const (
	Plain Tone = iota
	Blue
	Orange
	Yellow
	Green
	Pink
	Violet
	Grey
	Red
	Solid // a wall or a hole

	cream // Yellow on paper; on a dark page, where that is near Orange, teal
	faint // a wall where Solid would be too much
)

// A colour is as it shows on a light page, and on a dark one.
type colour struct{ light, dark string }

var tones = [...]colour{
	Plain:  {"#f7f8fa", "#272c37"},
	Blue:   {"#9cc7ee", "#2b6099"},
	Orange: {"#f7b977", "#9c5a14"},
	Yellow: {"#fbf0b4", "#6e6218"},
	Green:  {"#9bd8be", "#1d6b53"},
	Pink:   {"#eebbd9", "#88426e"},
	Violet: {"#c5bdf0", "#584e9e"},
	Grey:   {"#d9dde4", "#3a414f"},
	Red:    {"#f29a8c", "#a5382a"},
	Solid:  {"#39414f", "#949daf"},
	cream:  {"#fbf0b3", "#1b6a68"},
	faint:  {"#8d95a4", "#6d7687"},
}

func (t Tone) fill() string { return tones[t].light }

// fixed reports whether t is the ground of a figure, and so no part of the
// palette that a user may replace.
func (t Tone) fixed() bool { return t == Plain || t == Solid || t == faint }

// known returns t, or Plain for a number that is no tone.
func (t Tone) known() Tone {
	if t < 0 || t > Solid {
		return Plain
	}
	return t
}

var (
	ink    = colour{"#1c2230", "#f2f4f8"}
	muted  = colour{"#6b7588", "#939db0"}
	rule   = colour{"#c5cbd6", "#4b5363"}
	accent = colour{"#b3165c", "#ff8fc0"}

	// diverging runs from orange, through nothing, to blue.
	diverging = [...]colour{
		{"#ec9234", "#a85d0c"}, {"#f9cf9c", "#6e4a20"}, {"#f6f6f4", "#292e39"},
		{"#b0d2f2", "#29507c"}, {"#5a9fe0", "#2a6fb8"},
	}

	// sequential runs from little to much, ever further from the page's own lightness.
	sequential = [...]colour{{"#fdf3c4", "#38361f"}, {"#a5dbc6", "#1c5f55"}, {"#5b9fe0", "#2a6eb8"}}

	// strokes are for lines and bars, after Okabe and Ito's palette.
	strokes = [...]colour{
		{"#0072b2", "#5cb3f0"}, {"#d55e00", "#f59a4e"}, {"#009e73", "#3ecba3"},
		{"#b8589a", "#e59bcb"}, {"#a67c00", "#e3cb52"}, {"#555e70", "#b6bdca"},
	}
)

func lights(colours []colour) []string {
	names := make([]string, len(colours))
	for i, c := range colours {
		names[i] = c.light
	}
	return names
}

// darkTwins maps each light colour to its dark twin.
func darkTwins() map[string]string {
	twins := map[string]string{}
	for _, set := range [][]colour{tones[:], diverging[:], sequential[:], strokes[:], {ink, muted, rule, accent}} {
		for _, c := range set {
			twins[c.light] = c.dark
		}
	}
	return twins
}
