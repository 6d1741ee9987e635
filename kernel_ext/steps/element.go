package steps

import (
	"fmt"
	"slices"
	"strings"

	"gridbook/internal/display/markup"
	"gridbook/internal/display/pipe"
)

// version numbers the format of the JSON. Notebooks are saved with it, so the
// runtime reads this version and all before it.
const version = 1

// The runtime hides this line.
const withoutRuntime = `<p class="gridbook-no-player"><em>These are only stills: the player needs gridbook's ` +
	`scripts, which run in a trusted notebook in JupyterLab and in an exported lesson.</em></p>`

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

	const plain = ` class="mathjax_ignore tex2jax_ignore"`
	html = `<div class="gridbook-stills">`
	for _, s := range r.stills.printed(r.count, r.still) {
		label := fmt.Sprintf("Step %d of %d.", s.number, r.count)
		const form = "<div><p%s><strong>%s</strong> %s</p>%s</div>"
		html += fmt.Sprintf(form, plain, label, markup.Escape(s.sentence), s.html)
		text += strings.TrimSpace(label+" "+s.sentence) + "\n" + s.text
	}
	if note != "" {
		html += "<p" + plain + ">" + note + "</p>"
		text += note + "\n"
	}
	data := struct {
		Version int    `json:"v"`
		Note    string `json:"note,omitempty"`
		Steps   []byte `json:"steps"`
	}{version, note, timeline.packed()}
	html, err = markup.Element("gridbook-steps", "echarts steps", data, html+"</div>"+withoutRuntime)
	return html, text, err
}
