package page

import (
	"strings"

	"gridbook/internal/lazy"

	"golang.org/x/net/html"
)

// textWithMaths returns the text under n on one line, with each formula as a function writes it.
func textWithMaths(n *html.Node, write func(formula *html.Node) string) string {
	var b strings.Builder
	for part := range n.Descendants() {
		if is(part, mathsTag) {
			b.WriteString(write(part))
		} else if part.Type == html.TextNode && !is(part.Parent, mathsTag) {
			b.WriteString(part.Data)
		}
	}
	return strings.Join(strings.Fields(b.String()), " ")
}

// delimited returns a formula between its dollar signs.
func delimited(formula *html.Node) string {
	signs := "$"
	if hasAttr(formula, "display") {
		signs = "$$"
	}
	return signs + textOf(formula) + signs
}

var (
	texFraction = lazy.Regexp(`\\[dt]?frac\s*(\{[^{}]*\}|\w)\s*(\{[^{}]*\}|\w)`)
	texPower    = lazy.Regexp(`\^(?:[0-9n]|\{[-+0-9n]+\})`)
	texGroup    = lazy.Regexp(`(\^|_|\\sqrt)\s*(\{[^{}]*\})`)
	texCommand  = lazy.Regexp(`\\(?:[a-zA-Z]+|.)|[{}~]`)
	texStyle    = lazy.Regexp(`^(?:math[a-z]+|text[a-z]*|operatorname|left|right|[bB]igg?[lr]?|displaystyle|!)$`)

	superscripts = strings.NewReplacer("^", "", "{", "", "}", "", "-", "⁻", "+", "⁺", "n", "ⁿ",
		"0", "⁰", "1", "¹", "2", "²", "3", "³", "4", "⁴", "5", "⁵", "6", "⁶", "7", "⁷", "8", "⁸", "9", "⁹")

	// texSigns has the commands that HTML does not know by the same name, as it knows \alpha and \le.
	texSigns = map[string]string{
		"cdot": "·", "to": "→", "infty": "∞", "sqrt": "√", "neq": "≠", "ldots": "…", "cdots": "…", "dots": "…",
		"deg": "deg", "sup": "sup", "bmod": "mod", "quad": " ", ",": " ", ";": " ", ":": " ",
	}
)

// readable returns a formula as plain text, for where it cannot be set: O(n \log^2 n) is O(n log² n).
func readable(formula *html.Node) string {
	bracketed := func(group string) string {
		if inner := strings.Trim(group, "{}"); strings.ContainsAny(inner, " +-*/") {
			return "(" + inner + ")"
		}
		return group
	}
	tex := texPower().ReplaceAllStringFunc(textOf(formula), superscripts.Replace)
	tex = texGroup().ReplaceAllStringFunc(tex, func(s string) string {
		m := texGroup().FindStringSubmatch(s)
		return m[1] + bracketed(m[2])
	})
	tex = texFraction().ReplaceAllStringFunc(tex, func(s string) string {
		m := texFraction().FindStringSubmatch(s)
		return bracketed(m[1]) + "/" + bracketed(m[2])
	})
	tex = strings.ReplaceAll(tex, `\log`, ` \log`) // which is often written against what it multiplies
	tex = texCommand().ReplaceAllStringFunc(tex, func(s string) string {
		name, isCommand := strings.CutPrefix(s, `\`)
		switch sign := html.UnescapeString("&" + name + ";"); {
		case s == "~":
			return " "
		case !isCommand, texStyle().MatchString(name):
			return ""
		case texSigns[name] != "":
			return texSigns[name]
		case !strings.HasSuffix(sign, ";"):
			return sign
		}
		return name
	})
	return strings.TrimSpace(strings.ReplaceAll(tex, "( ", "("))
}
