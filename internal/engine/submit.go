package engine

import (
	"encoding/base64"
	"fmt"
	"html"
	"strings"

	"gridbook/internal/cell"
	"gridbook/internal/check"
)

// offerHTML has the text as well as the link, since a course site's frame may forbid downloads.
const offerHTML = `<div class="gridbook-submission mathjax_ignore screen-only">` +
	`<a download="main.go" href="data:application/octet-stream;base64,%s">Save as main.go</a>` +
	`<details><summary>Show main.go</summary><pre>%s</pre></details></div>`

// offer shows each submitted program as a file to save, once it has been written.
func (x *execution) offer(submissions []cell.Submission) {
	for _, s := range submissions {
		if strings.Contains(s.File, check.StubPanic) {
			continue
		}
		shown := fmt.Sprintf(offerHTML, base64.StdEncoding.EncodeToString([]byte(s.File)), html.EscapeString(s.File))
		data := map[string]any{"text/html": shown, "text/plain": "In a browser, a link here saves main.go."}
		x.out.Display(Display{Data: data, Metadata: map[string]any{}}, len(shown))
	}
}
