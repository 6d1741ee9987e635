package page_test

import (
	"html"
	"strings"
	"testing"
)

func TestHeadingsWithMaths(t *testing.T) {
	for _, c := range []struct{ heading, id, title string }{
		{`Sort in $O(n\log n)$`, `Sort-in-$O(n\log-n)$`, "Sort in O(n log n)"},
		{`$\Theta(2^{n+1})$, *so* $\frac{n-1}{2} \le \sqrt{x}$`, `$\Theta(2^{n+1})$,-so-$\frac{n-1}{2}-\le-\sqrt{x}$`,
			"Θ(2ⁿ⁺¹), so (n-1)/2 ≤ √x"},
		{`$\mathbb{N} \to \{0, 1\}^{k-1}$`, `$\mathbb{N}-\to-\{0,-1\}^{k-1}$`, "N → {0, 1}^(k-1)"},
	} {
		lesson := render(t, prose("# "+c.heading))
		if lesson.Title != c.title || !strings.Contains(string(lesson.Body), `id="`+html.EscapeString(c.id)+`"`) {
			t.Errorf("got the title %q, want %q and the id %s, in %s", lesson.Title, c.title, c.id, lesson.Body)
		}
	}
}

func TestFourDollarSignsOpenNoFormula(t *testing.T) {
	for source, want := range map[string]int{
		"one $$$$ two": 0, "one $$$$ two $$$$ three": 0, "one $$$$ two $x$ and $$y$$": 2, "$$a$$$$b$$": 2,
	} {
		if got := afterTitle(t, prose(source)); strings.Count(got, "<gridbook-math") != want {
			t.Errorf("%s: want %d formulas in %s", source, want, got)
		}
	}
}
