package cell

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"strconv"
	"strings"
)

// A fragment is a piece of a cell, parsed as a file of its own.
type fragment struct {
	src  *Source
	text string // the whole file
	file *ast.File
	base int // a Pos in the file, plus base, is an offset in the cell
}

// parseFragment parses prefix+code+suffix, where code starts at an offset of the cell.
func parseFragment(src *Source, offset int, prefix, code, suffix string) (*fragment, error) {
	f := &fragment{src: src, text: prefix + code + suffix, base: offset - len(prefix) - 1}
	var err error
	f.file, err = parser.ParseFile(token.NewFileSet(), "", f.text, parser.ParseComments)
	var list scanner.ErrorList
	if errors.As(err, &list) {
		at, msg := f.base+1+list[0].Pos.Offset, list[0].Msg
		if end := offset + len(strings.TrimRight(code, " \n")); at > end || strings.HasSuffix(msg, "found 'EOF'") {
			if expected, _, ok := strings.Cut(msg, ", found "); ok {
				msg = expected + ", but the code ends here"
			}
			at = end
		}
		return nil, src.errorAt(max(at, offset), "%s", msg)
	}
	return f, err
}

func (f *fragment) offset(pos token.Pos) int { return f.base + int(pos) }

func (f *fragment) slice(from, to token.Pos) string { return f.text[from-1 : to-1] }

// parseCode sorts a cell's Go code into imports, declarations and a main function.
func (c *Cell) parseCode(l Layout, exec *Command) error {
	for _, t := range l.Tokens {
		if rest, ok := strings.CutPrefix(l.Code[t.Start:t.End], "/*"); ok && !strings.HasSuffix(rest, "*/") {
			return c.Source.errorAt(t.Start, "this /* is never closed")
		}
	}
	// A bad token, such as an unclosed string, explains unbalanced brackets better than the brackets do.
	if l.unclosed >= 0 && !l.badToken {
		return c.Source.errorAt(l.unclosed, "this %c is never closed", l.Code[l.unclosed])
	}
	start, bare := l.main, l.main < 0
	code := []byte(l.Code)
	for _, t := range l.Tokens {
		// These count only above the package clause, and a cell may have none.
		if comment := l.Code[t.Start:t.End]; t.Kind == token.COMMENT && strings.HasPrefix(comment, "//go:debug ") {
			c.debug = append(c.debug, comment)
			blank(code[t.Start:t.End])
		}
	}
	l.Code = string(code)
	body := code // becomes the statements alone
	for _, ch := range l.Chunks {
		if ch.InMain {
			if start < 0 || ch.Start < start {
				start = ch.Start
			}
			continue
		}
		var err error
		if code := l.Code[ch.Start:ch.End]; ch.Kind == token.PACKAGE {
			// Whatever package the code came from, here it is in main.
			_, err = parseFragment(c.Source, ch.Start, "", code, "")
		} else {
			err = c.parseDecl(ch.Start, code)
		}
		if err != nil {
			return err
		}
		blank(body[ch.Start:ch.End])
	}

	chunks, hoisted := c.hoist(l)
	for _, ch := range chunks {
		blank(body[ch.Start:ch.End])
	}

	offset, statements := start, ""
	switch {
	case exec != nil && start >= 0:
		return c.Source.errorAt(exec.Start, "%%exec runs a function, so the cell cannot have statements of its own")
	case exec != nil:
		offset, statements, bare = exec.Start, exec.Args[0]+"()", false
	case start >= 0:
		statements = string(body[start:])
	default:
		return nil
	}
	spelled := c.main
	var err error
	if c.main, err = parseMain(c.Source, offset, statements, bare); err != nil {
		return err
	}
	c.main.hoisted = hoisted
	if spelled != nil && !c.callsMain() {
		return c.Source.errorAt(offset, "the cell has a func main, so this belongs inside it")
	}
	return nil
}

// parseDecl adds the declaration at an offset to the cell.
func (c *Cell) parseDecl(offset int, code string) error {
	f, err := parseFragment(c.Source, offset, "package main\n", code, "")
	if err != nil {
		return err
	}
	for _, node := range f.file.Decls {
		switch node := node.(type) {
		case *ast.FuncDecl:
			switch d := f.funcDecl(node); {
			case d.receiver != "" || node.Name.Name != "main":
				c.decls = append(c.decls, d)
			case c.main != nil:
				return c.Source.errorAt(f.offset(node.Pos()), "the cell has two main functions")
			default:
				c.main = f.wholeMain(node)
				c.callable = c.main.callable()
			}
		case *ast.GenDecl:
			if node.Tok == token.IMPORT {
				c.Imports = append(c.Imports, f.imports(node)...)
			} else {
				c.decls = append(c.decls, f.genDecls(node)...)
			}
		}
	}
	return nil
}

func (f *fragment) imports(node *ast.GenDecl) []Import {
	var imports []Import
	for _, spec := range node.Specs {
		spec := spec.(*ast.ImportSpec)
		imp := Import{src: f.src, start: f.offset(spec.Pos()), end: f.offset(spec.End())}
		imp.Path, _ = strconv.Unquote(spec.Path.Value) // the parser has checked it
		imp.line, _ = position(f.src.Text, f.offset(spec.Pos()))
		if imp.Name = GuessName(imp.Path); spec.Name != nil {
			imp.Name, imp.Renamed = spec.Name.Name, true
		}
		doc := spec.Doc
		if doc == nil {
			doc = node.Doc
		}
		if imp.Path == "C" && doc != nil {
			imp.preamble = f.slice(doc.Pos(), doc.End())
		}
		imports = append(imports, imp)
	}
	return imports
}
