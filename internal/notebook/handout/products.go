package handout

import (
	"gridbook/internal/notebook"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
)

// products are the files that a run of the teacher's editions may have left in a
// folder. One lesson may write what another reads, so all of them count.
type products struct {
	written []string        // patterns that cells write
	secret  []string        // those that secrets write
	suspect map[string]bool // names that secrets use for something other than reading
	noted   map[string]bool // the lessons so far
}

func (p *products) byAnyCell(name string) bool { return matchesAny(p.written, name) }

func (p *products) bySecrets(name string) bool { return p.suspect[name] || matchesAny(p.secret, name) }

// leftBehind returns the folder's products. Most lessons name no file, and never ask.
func (s *selection) leftBehind() *products {
	if s.products == nil {
		s.products = &products{suspect: map[string]bool{}, noted: map[string]bool{}}
		lessons, _ := notebook.Lessons(s.dir)
		for _, lesson := range lessons {
			// A lesson that cannot be read was not run as it stands.
			if nb, err := notebook.ReadFile(lesson); err == nil {
				s.noteProducts(nb)
			}
		}
	}
	s.noteProducts(s.nb) // Markdown with no front matter is not among them
	return s.products
}

func (f *Folder) noteProducts(nb *ipynb.Notebook) {
	p := f.products
	if p.noted[nb.Name] {
		return
	}
	p.noted[nb.Name] = true
	v, err := f.views(nb)
	if err != nil {
		// Its secrets are unclear, so any cell may be one.
		p.secret = append(p.secret, f.usage(nb, nb.Cells, edition.Teacher).written.specific()...)
		return
	}
	for _, pattern := range v.teacher.written.specific() {
		p.written = append(p.written, pattern)
		if v.teacher.written[pattern] > v.student.written[pattern] {
			p.secret = append(p.secret, pattern)
		}
	}
	for name, count := range v.teacher.named {
		if count > v.student.named[name] && v.teacher.read[name] == v.student.read[name] {
			p.suspect[name] = true
		}
	}
}
