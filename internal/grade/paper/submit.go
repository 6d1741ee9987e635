package paper

import (
	"fmt"
	"maps"
	"slices"

	"gridbook/internal/cell"
)

// judgeSubmitted adds a fault if a program that is given to exercise.Submit needs more
// than the standard library, be it through the lesson's own code.
func (t *Trial) judgeSubmitted() {
	program := t.blank()
	program.begin()
	for _, p := range t.pieces {
		if !p.student && p.imports[exercisePackage] != "" {
			for _, name := range p.submits {
				program.reach(use{name: name}, false)
			}
		}
	}
	for count := 0; count != len(program.pieces); {
		count = len(program.pieces)
		program.addStudentsInits()
	}
	for _, p := range program.pieces {
		for _, path := range slices.Sorted(maps.Keys(p.imports)) {
			if !t.work.lesson.catalog.standard(path) {
				msg := fmt.Sprintf(cell.NotStandard, path)
				t.Faults = append(t.Faults, Fault{p.cell.number, p.line, !p.student, msg})
				return
			}
		}
	}
}
