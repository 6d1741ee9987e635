package standin

import (
	"cmp"
	"go/token"
	"slices"
	"strings"

	"gridbook/internal/cell"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
)

// solutionSuffix ends the names in the secret copy of a solution.
const solutionSuffix = "_solution"

// withOwnSolutions returns the notebook with a secret copy of each solution that is given as the
// reference of a check, and with that copy in its place. The check would otherwise hold a student's answer to itself.
func (l *lesson) withOwnSolutions() (*ipynb.Notebook, error) {
	nb := l.notebook.Clone()
	nb.Cells = nil
	for i, p := range l.parts {
		c := l.notebook.Cells[i]
		var mentions []cell.Mention
		for _, d := range p.whole.Decls() {
			mentions = append(mentions, d.Solutions()...)
		}
		slices.SortFunc(mentions, func(a, b cell.Mention) int { return b.End - a.End })
		source := p.whole.Source.Text
		for _, m := range mentions {
			copied, err := l.copyOf(m.Name, i)
			if err != nil {
				return nil, err
			}
			if copied != "" {
				nb.Cells = append(nb.Cells, l.newCell(c, "", "teacher-only", copied))
				source = source[:m.End] + solutionSuffix + source[m.End:]
				c.Source = source
			}
		}
		nb.Cells = append(nb.Cells, c)
	}
	return nb, nil
}

// copyOf returns the code that a name has in a part, as far as it depends on what students write,
// with a suffix on all that it declares. It returns "" if students write none of it.
func (l *lesson) copyOf(name string, index int) (source string, err error) {
	var cells []*cell.Cell
	var root *cell.Decl
	for _, p := range l.parts[:index+1] {
		cells, root = append(cells, p.solved), cmp.Or(p.solved.Declaration(name), root)
	}
	if root == nil || root.Kind != token.FUNC {
		return "", nil
	}
	reached := cell.NewGraph(cells, nil).Reach(*root)
	var copied []cell.Decl
	names := map[string]bool{}
	for count := -1; count < len(copied); {
		count = len(copied)
		for i, p := range l.parts[:index+1] {
			for _, d := range p.solved.Decls() {
				// The copy stands above the check's cell, so it cannot use a function of that.
				isTheirs := p.isSolution(d) || i == index && d.Kind == token.FUNC && count > 0
				if reached.Has(d) && d.Kind != token.IMPORT && !slices.Contains(copied, d) && (isTheirs || usesAny(d, names)) {
					copied = append(copied, d)
					for _, name := range d.Names() {
						names[name] = true
					}
				}
			}
		}
	}
	for _, p := range l.parts[:index+1] {
		own := slices.DeleteFunc(p.solved.Decls(), func(d cell.Decl) bool {
			return !slices.Contains(copied, d) && (d.Kind != token.IMPORT || !p.isSolution(d))
		})
		for _, d := range own {
			receiver, _, isMethod := strings.Cut(strings.Join(d.Names(), " "), ".")
			if d.Kind == cell.Statements || d.Kind == token.FUNC && isMethod && !names[receiver] {
				return "", l.notebook.Errorf(p.Teacher, 1, "%s is the reference of a check, and depends on a method or on "+
					"statements that students write here: give the check a function of its own, in a cell tagged teacher-only", name)
			}
		}
		if len(own) > 0 && copied != nil {
			source += renamed(p.solved, own, names, solutionSuffix)
		}
	}
	return source, nil
}

// isSolution reports whether students have to write some of a declaration.
func (p *part) isSolution(d cell.Decl) bool { return p.Role == edition.CodeAnswer && !p.handed.Has(d) }

func usesAny(d cell.Decl, names map[string]bool) bool {
	for name := range d.Uses() {
		if names[name] {
			return true
		}
	}
	return false
}
