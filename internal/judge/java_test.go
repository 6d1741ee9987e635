package judge

import (
	"testing"
	"unicode/utf8"
)

func TestJavaIsNamedAfterItsPublicClass(t *testing.T) {
	for source, want := range map[string]string{
		"public final class Main {}":                                   "Main.java",
		"\ufeff// \xba\xfe public class Old\npublic\nclass Soluţie {}": "Soluţie.java",
		`class A { char c = '}'; String s = "}"; public class B {} }`:  "ana.java",
		"/* { */ class A {} public record R() {}":                      "R.java",
	} {
		if name, text := forJavac("ana.java", []byte(source)); name != want || !utf8.Valid(text) || text[0] > 127 {
			t.Errorf("%q is compiled as %s: %q", source, name, text)
		}
	}
}
