package page

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gridbook/internal/check"
	"gridbook/internal/notebook/ipynb"
)

func TestEachLanguageHasEveryWord(t *testing.T) {
	places := func(text string) []string {
		return slices.Sorted(slices.Values(regexp.MustCompile(`\{\w+\}`).FindAllString(text, -1)))
	}
	keys := func(m map[string]string) []string { return slices.Sorted(maps.Keys(m)) }
	for _, v := range vocabularies()[1:] {
		if !slices.Equal(keys(v.Labels), keys(vocabularies()[0].Labels)) ||
			!slices.Equal(keys(buttons()[v.Tag]), keys(buttons()["ro"])) {
			t.Errorf("%s has other words than the rest", v.Tag)
		}
		for english, text := range buttons()[v.Tag] {
			if text == "" || !slices.Equal(places(english), places(text)) {
				t.Errorf("%s has %q for %q", v.Tag, text, english)
			}
		}
	}
}

func TestOnlyTheHeadingOfAVerdictIsTranslated(t *testing.T) {
	for status, want := range map[check.Status]string{
		check.Passed: "✓ Corect.", check.Failed: "✗ Încă nu.", check.ToDo: "○ De făcut.",
	} {
		shown := check.Verdict{Status: status, Message: "Passed"}.HTML() + "<strong>✓ Passed.</strong>"
		got := Output(ipynb.Output{Type: ipynb.DisplayData, Data: ipynb.Bundle{"text/html": shown}}, "ro-RO")
		if !strings.Contains(got, "<strong>"+want+"</strong> Passed") || !strings.Contains(got, "✓ Passed.") {
			t.Errorf("want %s in %s", want, got)
		}
	}
}
