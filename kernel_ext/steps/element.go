package steps

import (
	"fmt"
	"slices"
	"strings"

	"gridbook/internal/display/markup"
	"gridbook/internal/display/pipe"
	"gridbook/internal/display/player"
)

// version numbers the format of the JSON. Notebooks are saved with it, so the
// runtime reads this version and all before it.
const version = 1

func (r *Recording) send() {
	html, text, err := r.element()
	if err == nil {
		err = pipe.ShowOrPrint(pipe.Rich("text/html", html, text))
	}
	if err != nil {
		warn(err)
	}
}

// element returns the recording as HTML, and as its twin in plain text.
func (r *Recording) element() (html, text string, err error) {
	timeline, note := r.timeline, ""
	if left := r.count - timeline.steps - 1; left >= 0 {
		if left > 0 {
			const form = "A player holds at most %s, so %d of these %d are left out, between step %d and the last."
			note = fmt.Sprintf(form, timeline.full(), left, r.count, timeline.steps)
		}
		timeline.data = slices.Clip(timeline.data)
		timeline.add(r.count, r.last, r.figure)
	}
	note = strings.TrimSpace(note + " " + r.stills.note())

	for _, s := range r.stills.printed(r.count, r.still) {
		label := fmt.Sprintf("Step %d of %d.", s.number, r.count)
		const form = "<div><p%s><strong>%s</strong> %s</p>%s</div>"
		html += fmt.Sprintf(form, player.Plain, label, markup.Escape(s.sentence), s.html)
		text += strings.TrimSpace(label+" "+s.sentence) + "\n" + s.text
	}
	if note != "" {
		html += "<p" + player.Plain + ">" + note + "</p>"
		text += note + "\n"
	}
	data := struct {
		Version int    `json:"v"`
		Note    string `json:"note,omitempty"`
		Steps   []byte `json:"steps"`
	}{version, note, player.Pack(fmt.Appendf(nil, "[%s]", timeline.data))}
	html, err = player.Element(data, html)
	return html, text, err
}
