package standin

import (
	"fmt"
	"go/token"
	"slices"
	"strings"

	"gridbook/internal/cell"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
)

// A lesson is a teacher's notebook, with the functions that need stand-ins.
type lesson struct {
	notebook *ipynb.Notebook
	parts    []*part
	secrets  []secret
	cells    int // the highest number that a cell has
}

// A part is a cell, with its code in each edition.
type part struct {
	edition.Part
	whole, solved, handed *cell.Cell
	kept                  []cell.Decl // what only the teacher has of it, but for statements and new versions of public names
}

// A secret is a function that students' code uses, and that they do not get.
type secret struct {
	signature
	in *part
}

func partsOf(nb *ipynb.Notebook) (parts []*part, err error) {
	outline, err := edition.Outline(nb)
	for _, p := range outline {
		if p.Role == edition.Hidden {
			p.Public = ""
		}
		parts = append(parts, &part{Part: p, whole: p.Code(p.Teacher.Source), solved: p.Code(p.Public), handed: p.Code(p.Student.Source)})
	}
	return parts, err
}

func read(teacher *ipynb.Notebook) (l *lesson, err error) {
	l = &lesson{notebook: teacher}
	if teacher.Language() != "go" {
		return l, nil
	}
	for _, c := range teacher.Cells {
		l.cells = max(l.cells, c.Number)
	}
	if l.parts, err = partsOf(teacher); err != nil {
		return nil, err
	}
	if l.notebook, err = l.withOwnSolutions(); err != nil {
		return nil, err
	}
	if l.parts, err = partsOf(l.notebook); err != nil {
		return nil, err
	}
	return l, l.findSecrets()
}

func declares(decls []cell.Decl, name string) bool {
	return slices.ContainsFunc(decls, func(d cell.Decl) bool { return slices.Contains(d.Names(), name) })
}

func uses(decls []cell.Decl, name string) bool {
	return slices.ContainsFunc(decls, func(d cell.Decl) bool { _, found := d.Uses()[name]; return found })
}

func (l *lesson) findSecrets() error {
	var public []cell.Decl
	for i, p := range l.parts {
		public = append(public, p.solved.Decls()...)
		for _, d := range p.whole.Decls() {
			if d.Kind == cell.Statements || slices.ContainsFunc(d.Names(), func(name string) bool { return declares(public, name) }) {
				continue
			}
			p.kept = append(p.kept, d)
			if d.Kind != token.FUNC || !slices.ContainsFunc(d.Names(), func(name string) bool { return l.isNeededBelow(i, name) }) {
				continue
			}
			s := secret{signature: signatureOf(d.Text()), in: p}
			if s.fault != "" {
				return l.errorf(s, "students' cells use %s, which cannot be secret: %s", s.fault)
			}
			l.secrets = append(l.secrets, s)
		}
	}
	return nil
}

// isNeededBelow reports whether students' code uses a name as a part has declared it.
func (l *lesson) isNeededBelow(index int, name string) bool {
	for _, p := range l.parts[index:] {
		if p.solved.Declares(name) {
			return false
		}
		if uses(p.handed.Decls(), name) {
			return true
		}
	}
	return false
}

// errorf returns an error at a secret, whose name is the format's first argument.
func (l *lesson) errorf(s secret, format string, args ...any) error {
	name := strings.TrimSuffix(s.name, solutionSuffix)
	return fmt.Errorf("%s: %s", l.notebook.Where(s.in.Teacher, 1), fmt.Sprintf(format, append([]any{name}, args...)...))
}

// newCell returns a cell of code that is to stand beside another.
func (l *lesson) newCell(beside ipynb.Cell, id, tag, source string) ipynb.Cell {
	l.cells++
	c := ipynb.Cell{Type: ipynb.Code, Source: source, Number: l.cells, Lines: beside.Lines[:min(len(beside.Lines), 1)]}
	if c.Metadata = map[string]any{"tags": []any{tag}}; ipynb.ValidID(id) {
		c.ID = id
	}
	return c
}

// renamed returns some declarations of a cell, with a suffix on some names.
func renamed(c *cell.Cell, decls []cell.Decl, names map[string]bool, suffix string) string {
	text := c.Edit(cell.Edit{
		Keep:   func(d cell.Decl) bool { return slices.Contains(decls, d) },
		Rename: func(name string) bool { return names[name] },
	})
	return strings.TrimSpace(strings.ReplaceAll(text, cell.OwnSuffix, suffix)) + "\n"
}

var importLine = fmt.Sprintf("import %s %q\n\n", cell.StandInImport.Name, cell.StandInImport.Path)

// realSuffix ends the name of a secret function while another has taken its place, to record its calls.
const realSuffix = "_real"

// forRecording returns the code of the students' edition with the solutions, and with what the secrets need.
func (l *lesson) forRecording() *ipynb.Notebook {
	names := map[string]bool{}
	for _, s := range l.secrets {
		names[s.name] = true
	}
	var needed []cell.Decl
	isNeeded := func(d cell.Decl) bool {
		return d.Kind == token.IMPORT || slices.ContainsFunc(d.Names(), func(name string) bool {
			receiver, _, isMethod := strings.Cut(name, ".")
			return names[name] || uses(needed, receiver) || isMethod && !l.keeps(receiver)
		})
	}
	for count := -1; count < len(needed); {
		count = len(needed)
		for _, p := range l.parts {
			for _, d := range p.kept {
				if !slices.Contains(needed, d) && isNeeded(d) {
					needed = append(needed, d)
				}
			}
		}
	}

	nb := l.notebook.Clone()
	nb.Cells = nil
	for _, p := range l.parts {
		c, added := p.Teacher, ""
		if slices.ContainsFunc(p.kept, func(d cell.Decl) bool { return slices.Contains(needed, d) }) {
			added = renamed(p.whole, needed, names, realSuffix)
		}
		for i, s := range l.secrets {
			if s.in == p {
				added = importLine + strings.TrimPrefix(added, importLine) + s.recording(i)
			}
		}
		if c.Source = added + p.Public; c.Type == ipynb.Code && c.Source != "" {
			nb.Cells = append(nb.Cells, c)
		}
	}
	return nb
}

// keeps reports whether only the teacher has a name.
func (l *lesson) keeps(name string) bool {
	return slices.ContainsFunc(l.parts, func(p *part) bool { return declares(p.kept, name) })
}

// withStandIns returns the teacher's notebook with a stand-in for each secret, given their tables.
func (l *lesson) withStandIns(tables []string) *ipynb.Notebook {
	nb := l.notebook.Clone()
	nb.Cells = nil
	for i, p := range l.parts {
		var below []ipynb.Cell
		for j, s := range l.secrets {
			if s.in != p {
				continue
			}
			c := l.newCell(p.Teacher, fmt.Sprintf("stand-in-%d", j+1), "remove-cell", importLine+s.standIn(tables[j]))
			c.Metadata["jupyter"] = map[string]any{"source_hidden": true}
			code := p.Code(c.Source).Decls()
			isNeededType := func(d cell.Decl) bool {
				return d.Kind == token.TYPE && slices.ContainsFunc(d.Names(), func(name string) bool { return uses(code, name) })
			}
			if slices.ContainsFunc(p.solved.Decls(), isNeededType) {
				below = append(below, c)
			} else {
				nb.Cells = append(nb.Cells, c)
			}
		}
		nb.Cells = append(append(nb.Cells, l.notebook.Cells[i]), below...)
	}
	return nb
}
