package web_test

import (
	"testing"

	"gridbook/internal/dev/testenv/browser"
)

// laterExports fits a live page's saved work to lessons that the teacher has changed.
func laterExports(t *testing.T, b *browser.Browser) {
	script, err := store.Bundle(t.Context(), "live/web/testdata/main.js")
	if err != nil {
		t.Fatal(err)
	}
	p := b.Open(t, save(t, document("<script>"+script+"</script>")))
	const handIn = `(cell, entry) => handIn([{id: "q", ...cell}], {q: entry})`
	type object = map[string]any
	answers := object{"base": "Why? __ How? __", "texts": []string{"so", "thus"}}

	expect(t, p, handIn, "Why? so\n\nthus", object{"source": "Why? __", "pieces": []string{"Why? ", "__", ""}}, answers)
	expect(t, p, handIn, "No question.|// so\n// \n// thus", object{"source": "No question."}, answers)
	expect(t, p, handIn, "Prose now.|f()", object{"source": "Prose now."}, object{"base": "g()", "source": "f()"})

	const standing = `(check, more) => standing(
		[{id: "a", code: true, source: "stub", checks: ["c"]}, {id: "c", code: true, source: check}],
		{a: {source: "mine"}, c: {base: "lenient", verdict: {passed: true, basis: {a: "mine", c: null}}}, ...more})`
	expect(t, p, standing, "passed", "lenient")
	expect(t, p, standing, "unchecked", "strict")
	own := object{"source": "another answer", "place": object{"after": "a"}}
	expect(t, p, standing, "unchecked", "lenient", object{"own": own})
}
