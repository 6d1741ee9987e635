package page

import (
	"strings"
	"testing"

	"gridbook/internal/notebook/ipynb"
)

func TestUntrustedProse(t *testing.T) {
	got := string(UntrustedProse(ipynb.Cell{
		Type: ipynb.Markdown,
		Source: `**So** $a_1$ $\def\x{y}$ ![](attachment:p.png) ![](attachment:%70.png)
![](testdata/dot.svg) [in](testdata/board.in)
<img src="https://example.org/seen.png"><video poster="testdata/dot.svg"></video>
<p style="position:fixed" class="outcome" id="x" hidden>Passed</p><script>alert(1)</script>`,
		Attachments: map[string]ipynb.Bundle{"p.png": {"image/png": "AAAA"}},
	}))
	for _, want := range []string{
		"<strong>So</strong>", `data-needs="math">a_1<`, `<code>\def`, `src="data:image/png;base64,AAAA"`, "<p>Passed</p>",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("no %s in %s", want, got)
		}
	}
	if strings.Count(got, "data:")+strings.Count(got, "src=") != 2 || strings.Contains(got, "alert") {
		t.Errorf("it loads or runs something: %s", got)
	}
}
