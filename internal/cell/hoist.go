package cell

import (
	"go/ast"
	"go/token"
	"slices"
)

// hoist makes declarations of the variables that the cell's statements begin with, as far as the
// last that the cell's own declarations use: a function cannot see the variables of main. It
// returns the chunks that are thus no longer statements, and their variables.
func (c *Cell) hoist(l Layout) (hoisted []Chunk, names []string) {
	if l.main >= 0 || len(c.decls) == 0 {
		return nil, nil
	}
	var chunks []Chunk
	var decls []*decl
	count := 0 // of the decls to hoist
	for _, ch := range l.Chunks {
		if !ch.InMain {
			continue
		}
		next := c.asVars(l, ch)
		earlier := slices.Concat(decls, next)
		// After "n := n + 1" or a second "err :=", one name means two things.
		clashes := func(d *decl) bool {
			return slices.ContainsFunc(d.keys(), func(key string) bool {
				hasKey := func(other *decl) bool { return other != d && slices.Contains(other.keys(), key) }
				return slices.ContainsFunc(slices.Concat(c.decls, earlier), hasKey) || anyMentions(earlier, key)
			})
		}
		if next == nil || slices.ContainsFunc(next, clashes) {
			break
		}
		chunks, decls = append(chunks, ch), earlier
		if slices.ContainsFunc(keysOf(next), func(key string) bool { return anyMentions(c.decls, key) }) {
			hoisted, count = chunks, len(decls)
		}
	}
	c.decls = append(c.decls, decls[:count]...)
	return hoisted, keysOf(decls[:count])
}

// asVars returns a statement as declarations of vars, or nil if it is anything else.
func (c *Cell) asVars(l Layout, ch Chunk) []*decl {
	prefix, code, suffix := "package main\n", l.Code[ch.Start:ch.End], ""
	if ch.Kind != token.VAR {
		tokens := Lex(code)
		i := slices.IndexFunc(tokens, func(t Token) bool {
			return t.Kind != token.IDENT && t.Kind != token.COMMA && t.Kind != token.COMMENT
		})
		if i < 0 || tokens[i].Kind != token.DEFINE {
			return nil
		}
		prefix, code, suffix = prefix+"var (\n", code[:tokens[i].Start]+" ="+code[tokens[i].End:], "\n)"
	}
	f, err := parseFragment(c.Source, ch.Start, prefix, code, suffix)
	if err != nil {
		return nil // as a statement, it gives the error
	}
	return f.genDecls(f.file.Decls[0].(*ast.GenDecl))
}

func anyMentions(decls []*decl, name string) bool {
	return slices.ContainsFunc(decls, func(d *decl) bool { return d.mentions(name) })
}

func keysOf(decls []*decl) (keys []string) {
	for _, d := range decls {
		keys = append(keys, d.keys()...)
	}
	return keys
}
