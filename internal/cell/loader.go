package cell

import (
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strings"
)

// loader returns the code that tells package kept of the variables to load, and of all
// that they, or those that are saved, may hold. It notes in p what saved files will need.
func (s *scope) loader(p *Program, run []*decl) *decl {
	sp := s.speller()
	calls := map[string]bool{}
	call := func(format string, args ...any) { calls[keptName+"."+fmt.Sprintf(format, args...)] = true }
	shared, links := s.mentioned(append(slices.Clip(run), s.cell.mainDecl()))

	p.literals = map[string]*decl{}
	for _, v := range p.Loads {
		call("Var(%q, &%s)", v.Name, s.nameOf(v))
		shared, links = append(shared, v.File.shared...), append(links, v.File.links...)
		maps.Copy(p.literals, v.File.literals)
		private := false
		for _, reported := range v.File.types {
			if typ, ok := sp.spell(reported); ok {
				call("Type[%s]()", typ)
			} else {
				private = true
			}
		}
		for _, reported := range v.File.links {
			if private {
				function, _ := sp.spell(reported)
				call("Link(%s)", function)
			}
		}
	}
	for _, key := range shared {
		if p.literals[key] != nil {
			calls[key+"()"] = true
		} else if source, ok := sp.spell(key); ok && s.isError(key) {
			call("Share(%q, &%s)", key, source)
		} else if ok {
			call("Share(%q, %s)", key, source)
		}
	}
	for _, d := range append(slices.Clip(run), s.cell.mainDecl()) {
		for _, l := range d.literals {
			p.literals[l.key] = l.decl
		}
	}
	slices.Sort(links)
	p.links = slices.Compact(links)

	const form = "var _ = %s.Load(%s{})\n\ntype %[2]s struct{}\n\nfunc (%[2]s) Declare() {\n%s\n}"
	text := fmt.Sprintf(form, keptName, generated+"setup", strings.Join(slices.Sorted(maps.Keys(calls)), "\n"))
	return &decl{kind: token.VAR, text: text, imports: append(sp.imports, keptImport)}
}

// isError reports whether the key of something shared names a package's error, and not a function.
func (s *scope) isError(key string) bool {
	dot := strings.LastIndexByte(key, '.')
	path, name := key[:dot], key[dot+1:]
	members, ok := s.catalog.(Members)
	return ok && slices.Contains(members.Errors(path), name)
}

// mentioned returns the keys of the functions and errors that some declarations could put
// in a value, and of all the functions of other packages that they use.
func (s *scope) mentioned(decls []*decl) (shared, links []string) {
	members, _ := s.catalog.(Members)
	for _, d := range decls {
		imports := s.importsOf(d)
		for _, u := range d.uses {
			if own := s.declared[u.name]; own != nil && s.meant(d, u) == nil && slices.Contains(decls, own[0]) {
				if own[0].kind == token.FUNC && !own[0].generic && !u.called && own[0].receiver == "" {
					shared = append(shared, "main."+u.name)
				}
			}
			i := slices.IndexFunc(imports, func(imp Import) bool { return imp.Name == u.name })
			if members == nil || i < 0 || imports[i].Path == "C" {
				continue
			}
			path := imports[i].Path
			if key := path + "." + u.selector; slices.Contains(members.Funcs(path), u.selector) {
				if _, ok := s.speller().spell(key); ok {
					links = append(links, key)
				}
				if !u.called {
					shared = append(shared, key)
				}
			} else if u.called && !s.catalog.Standard(path) {
				// A generic function cannot be named without its types. The others of its package stand in for it.
				for _, name := range members.Funcs(path) {
					links = append(links, path+"."+name)
				}
			}
			for _, name := range members.Errors(path) {
				shared = append(shared, path+"."+name)
			}
		}
	}
	slices.Sort(shared)
	return slices.Compact(shared), links
}
