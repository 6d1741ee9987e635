package inline_test

import (
	"strings"
	"testing"

	"gridbook/internal/notebook/inline"
)

func TestFill(t *testing.T) {
	for source, want := range map[string]string{
		"It has `{go} len(a)` rows.":            `It has <span data-go="len(a)">7</span> rows.`,
		`<span data-go="a&#91;0&#93;">3</span>`: `<span data-go="a&#91;0&#93;">7</span>`,
		"> `{go} a +\n> b`":                     `> <span data-go="a + b">7</span>`,
		"| `{go} a \\| b` |":                    `| <span data-go="a &#124; b">7</span> |`,
		"<summary>`{go} n`</summary>":           `<summary><span data-go="n">7</span></summary>`,
		"$2^{`{go} k`}$ and \\$`{go} k` $x$":    `$2^{7}$ and \$<span data-go="k">7</span> $x$`,
		"`$` `{go} k` `$`":                      "`$` <span data-go=\"k\">7</span> `$`",
		"Write `` `{go} n` ``.":                 "Write `` `{go} n` ``.",
		"~~~\n`{go} n`\n~~~":                    "~~~\n`{go} n`\n~~~",
	} {
		if got := inline.Fill(source, []string{"7", "7"}); got != want {
			t.Errorf("%q: got %q, want %q", source, got, want)
		}
	}
}

func TestAValueStaysText(t *testing.T) {
	filled := inline.Fill("`{go} s`", []string{"</span><b>*$`{go} x`\n\n#"})
	if found := inline.Find(filled); len(found) != 1 || found[0].Go != "s" || strings.ContainsAny(filled, "*$`\n") {
		t.Errorf("got %s, with the expressions %v", filled, found)
	}
	if got := inline.Clear(filled); got != `<span data-go="s">?</span>` {
		t.Errorf("cleared, it is %s", got)
	}
}
