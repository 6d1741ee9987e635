package highlight_test

import (
	"html"
	"regexp"
	"testing"

	"pgregory.net/rapid"

	"gridbook/internal/page/highlight"
)

// brief writes each span as [class text].
func brief(markup string) string {
	span := regexp.MustCompile(`<span class="([^"]*)"(?: style="([^"]*)")?>([^<]*)</span>`)
	return html.UnescapeString(span.ReplaceAllString(markup, "[$1$2 $3]"))
}

func TestCode(t *testing.T) {
	for _, c := range []struct{ language, source, want string }{
		{"go", "%%\nfor i := range len(π2) {", "[command %%]\n[keyword for] i := [keyword range] [builtin len](π2) {"},
		{"go", "f(1.5, '\\'') //if", "[call f]([number 1.5], [string '\\'']) [comment //if]"},
		{"go", "s := `\n#.\n!{{C}}` + \"//\" /* a\nb */",
			"s := [string `\n#.\n!{{C}}`] + [string \"//\"] [comment /* a\nb */]"},
		{"go", "x % 2 \"open\nif", "x % [number 2] \"open\n[keyword if]"},
		{"Python3", "def f(): '''a\nb''' # c", "[keyword def] [call f](): [string '''a\nb'''] [comment # c]"},
		{"C++17", "int x;", "[builtin int] x;"},
		{"sql", "SELECT 1 -- c", "[keyword SELECT] [number 1] [comment -- c]"},
		{"java", "x; // c", "x; [comment // c]"},
		{"Pascal", "begin end", "[keyword begin] [keyword end]"},
		{"ruby", "begin end", "[keyword begin] [keyword end]"},
		{"diff", "-a\n+b", "[deleted -a\n][inserted +b]"},
		{"", "if 1", "if 1"},
		{"unknown", "if 1", "if 1"},
	} {
		if got := brief(highlight.Code(c.language, c.source)); got != c.want {
			t.Errorf("%s:\n got %q\nwant %q", c.language, got, c.want)
		}
	}
}

func TestCodeKeepsTheText(t *testing.T) {
	ownTags := regexp.MustCompile(`<span class="[a-z]+">|</span>`)
	rapid.Check(t, func(t *rapid.T) {
		language := rapid.SampledFrom([]string{"go", "python", "julia", "haskell", ""}).Draw(t, "language")
		source := rapid.StringOf(rapid.RuneFrom([]rune("<>&\"'`\\/*#=%!{}-\r\n .(if1é"))).Draw(t, "source")
		if got := ownTags.ReplaceAllString(highlight.Code(language, source), ""); got != html.EscapeString(source) {
			t.Fatalf("became %q", got)
		}
	})
}

func TestTerminal(t *testing.T) {
	for output, want := range map[string]string{
		"\x1b[1;31mno\x1b[22m!\x1b[m ok":               "[ansi bold--fg:#e5232e; no][ansi--fg:#e5232e; !] ok",
		"\x1b[38;5;28;4mdef\x1b[39;24m f":              "[ansi underline--fg:#008700; def] f",
		"\x1b[48;2;1;2;999ma\x1b[38:2::4:5:6;49mb":     "[ansi--bg:#0102ff; a][ansi--fg:#040506; b]",
		"\x1b[38;5ma\x1b[2K\x1b]8;;x\x1b\\b\x1b(B\x1b": "ab",
		"10%\r100%\r\ncafé\be\r":                       "100%\ncafe",
	} {
		if got := brief(highlight.Terminal(output)); got != want {
			t.Errorf("%q:\n got %q\nwant %q", output, got, want)
		}
	}
	if got := highlight.Terminal("\x1b[0m</pre><b>"); got != "&lt;/pre&gt;&lt;b&gt;" {
		t.Errorf("markup in output became %q", got)
	}
}
