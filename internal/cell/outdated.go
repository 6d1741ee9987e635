package cell

import (
	"go/token"
	"maps"
	"slices"
	"strings"
)

// An Outdated is a name whose latest version did not compile, or is gone from its cell. Any earlier one is still remembered.
type Outdated struct {
	Name string // "Type.Method" for a method
	By   *Source
	Err  error // why not; nil if it is gone
}

// Refuse returns the memory with a note that a cell did not compile, for each
// declaration that it would have changed. The cell need not even parse.
func (m Memory) Refuse(src *Source, err error) Memory {
	m.outdated = maps.Clone(m.outdated)
	if m.outdated == nil {
		m.outdated = map[string]*Outdated{}
	}
	l := Outline(src.Text)
	for _, name := range m.namedAtLineStart(l) {
		m.outdated[name] = &Outdated{name, src, err}
	}
	for _, chunk := range l.Chunks {
		text := l.Code[chunk.Start:chunk.End]
		if chunk.InMain && l.main < 0 {
			// An answer may be a value, as in "solve := func...".
			if t := withoutComments(Lex(text)); len(t) > 1 && t[1].Kind == token.DEFINE {
				name := text[t[0].Start:t[0].End]
				m.outdated[name] = &Outdated{name, src, err}
			}
		}
		if chunk.InMain || chunk.Kind == token.IMPORT || chunk.Kind == token.PACKAGE {
			continue
		}
		for _, key := range declaredKeys(text) {
			same := func(d *decl) bool { return slices.Contains(d.keys(), key) && d.isSpelled(text) }
			m.outdated[key] = &Outdated{key, src, err}
			if slices.ContainsFunc(m.decls, same) {
				delete(m.outdated, key)
			}
		}
	}
	return m
}

// namedAtLineStart returns the remembered names that a cell seems to declare in some
// other way than Go's, as in "Func solve(" or "def solve(".
func (m Memory) namedAtLineStart(l Layout) (names []string) {
	tokens := withoutComments(slices.Clone(l.Tokens))
	for i := 2; i < len(tokens); i++ {
		first, name := tokens[i-2], l.Code[tokens[i-1].Start:tokens[i-1].End]
		startsLine := first.Start == 0 || l.Code[first.Start-1] == '\n'
		if startsLine && first.Kind == token.IDENT && (m.Declares(name) != nil || m.values[name] != nil) {
			names = append(names, name)
		}
	}
	return names
}

// Revise returns the memory with a note of what an earlier version of a cell declared, and
// this one does not. err is why this one does not parse, or nil.
func (m Memory) Revise(c *Cell, err error) Memory {
	if c.Source.ID == "" {
		return m
	}
	gone := map[string]*Outdated{}
	maps.Copy(gone, m.outdated)
	note := func(src *Source, names ...string) {
		for _, name := range names {
			if src.ID == c.Source.ID && !c.Declares(name) {
				gone[name] = &Outdated{name, c.Source, err}
			}
		}
	}
	for _, d := range m.decls {
		note(d.src, d.keys()...)
	}
	for _, v := range m.values {
		note(v.Cell, v.Name)
	}
	m.outdated = gone
	return m
}

// isSpelled reports whether the text of a chunk is d, or a group with d in it.
func (d *decl) isSpelled(text string) bool {
	return strings.TrimSpace(text) == d.text || d.before != "" && strings.Contains(text, d.text+"\n")
}

// declaredKeys returns the keys of what a chunk declares, going by as much of it as parses.
func declaredKeys(text string) (keys []string) {
	var c Cell
	c.Source = &Source{Text: text}
	if c.parseDecl(0, text) != nil {
		// A function is mostly broken in its body.
		for _, t := range Lex(text) {
			if t.Kind == token.LBRACE && c.parseDecl(0, text[:t.Start]) == nil {
				break
			}
		}
	}
	for _, d := range c.decls {
		keys = append(keys, d.keys()...)
	}
	if keys == nil {
		tokens := withoutComments(Lex(text))
		if len(tokens) > 1 && tokens[1].Kind == token.IDENT {
			keys = append(keys, text[tokens[1].Start:tokens[1].End])
		}
	}
	return keys
}

func withoutComments(tokens []Token) []Token {
	return slices.DeleteFunc(tokens, func(t Token) bool { return t.Kind == token.COMMENT })
}

// Outdated returns nil unless the latest version of a name did not compile.
func (m Memory) Outdated(name string) *Outdated { return m.outdated[name] }

// outdatedIn returns those of some declarations whose latest version did not compile.
func (s *scope) outdatedIn(decls []*decl) (list []Outdated) {
	for _, d := range decls {
		for _, key := range d.keys() {
			if key = strings.TrimPrefix(key, valuePrefix); s.outdated[key] != nil {
				list = append(list, *s.outdated[key])
			}
		}
	}
	return list
}
