package course

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
)

var (
	number = regexp.MustCompile(`\d+(,\d{3})*`)
	link   = regexp.MustCompile(`\]\(([^)]*)\)`)
	fenced = regexp.MustCompile("(?s)```.*?```")
)

// prose returns a lesson's Markdown on one line.
func (l lesson) prose() string {
	var b strings.Builder
	for _, c := range l.source.Cells {
		if c.Type == ipynb.Markdown {
			b.WriteString(c.Source + "\n")
		}
	}
	return squeeze(b.String())
}

func TestProseAgreesWithOutput(t *testing.T) {
	eachLesson(t, func(t *testing.T, l lesson) {
		nb := l.ran(t, edition.Teacher)
		prose := l.prose()
		unclaimed := prose
		for line := range strings.Lines(string(l.facts.Comment)) {
			if strings.TrimSpace(line) == "" {
				continue
			}
			claim := strings.Split(squeeze(line), " | ")
			if len(claim) != 3 {
				t.Fatalf("want a claim of three parts, got %s", line)
			}
			id, output, text := claim[0], claim[1], claim[2]
			if !strings.Contains(prose, text) {
				t.Errorf("the prose does not say %q", text)
			}
			unclaimed = strings.ReplaceAll(unclaimed, text, " ")
			if id == "given" {
				continue
			}
			got := squeeze(shown(cell(t, nb, id), "text/plain"))
			if !regexp.MustCompile(`(^|\D)` + regexp.QuoteMeta(output) + `($|\D)`).MatchString(got) {
				t.Errorf("the prose says %q, but cell %s does not show %q:\n%s", text, id, output, got)
			}
		}

		unclaimed = link.ReplaceAllString(fenced.ReplaceAllString(unclaimed, ""), "")
		for _, at := range number.FindAllStringIndex(unclaimed, -1) {
			if n, _ := strconv.Atoi(strings.ReplaceAll(unclaimed[at[0]:at[1]], ",", "")); n > 12 {
				t.Errorf("testdata/%s.txtar has no claim for the %d in %q", l.name, n,
					unclaimed[max(at[0]-30, 0):min(at[1]+30, len(unclaimed))])
			}
		}
	})
}
