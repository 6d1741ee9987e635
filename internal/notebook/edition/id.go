package edition

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"strings"

	"gridbook/internal/lazy"
	"gridbook/internal/notebook/ipynb"
)

// AssignIDs returns a copy of nb in which every cell has an id of its own, by
// which a student's work is found again after the teacher has edited the lesson.
//
// A cell keeps a valid id. Failing that, it gets the id in its metadata, where
// Colab and Jupytext keep one, or its nbgrader grade_id. An answer is otherwise
// named after the function that it is in, or counted from the last such answer,
// so that no change to any wording moves it. Any other cell is named by a hash of
// what students see of it. No id is made from a secret.
func AssignIDs(nb *ipynb.Notebook) *ipynb.Notebook {
	parts := make([]Part, len(nb.Cells))
	marks, _ := otterMarks(nb)
	for i, c := range nb.Cells {
		parts[i], _ = makePart(c, marks[i], nb.Language(), Teacher) // a fault is for whoever makes an edition
	}
	identify(parts)
	return withCells(nb, parts, Teacher)
}

func identify(parts []Part) {
	used := map[string]bool{}
	for i, p := range parts {
		stored, _ := p.Teacher.Metadata["id"].(string)
		for _, id := range []string{p.Teacher.ID, stored, p.GradeID} {
			if ipynb.ValidID(id) && !used[id] {
				parts[i].ID, used[id] = id, true
				break
			}
		}
	}

	anchor := "answer"         // the name of the last answer in a function
	counts := map[string]int{} // how often each name has come up
	for i := range parts {
		p := &parts[i]
		name := p.Role.String()
		switch function := answersFunction(p.Student); {
		case function != "":
			anchor = "answer-" + function
			name = anchor
		case p.Role == CodeAnswer, p.Role == WrittenAnswer:
			name = anchor + "-" + name
		case p.Role == Given:
			name = shortHash(strings.Join(strings.Fields(p.Student.Source), " "))
		}
		// Cells with an id are counted too, so that giving one an id renames no other.
		id := next(counts, name)
		for p.ID == "" && used[id] {
			id = next(counts, name)
		}
		p.ID = cmp.Or(p.ID, id)
		used[p.ID], p.Teacher.ID = true, p.ID
		if p.Role != Hidden {
			p.Student.ID = p.ID
		}
	}
}

// next returns name the first time, then name-2, name-3 and so on.
func next(counts map[string]int, name string) string {
	if counts[name]++; counts[name] > 1 {
		return fmt.Sprintf("%s-%d", name, counts[name])
	}
	return name
}

var functionPattern = lazy.Regexp(`(?m)^(?:func|def)\s+(?:\([^)]*\)\s*)?([\pL\pN_]+)|^\}|^%%`)

// answersFunction returns the name of the function around a cell's first stub, in
// letters that an id may have, or "". The cell need not be Go, nor parse.
func answersFunction(student ipynb.Cell) string {
	if !HasStub(student) {
		return ""
	}
	before, _, _ := strings.Cut(student.Source, codePrompt)
	name := ""
	for _, m := range functionPattern().FindAllStringSubmatch(before, -1) {
		name = m[1] // which is empty where a function has ended
	}
	const longest = 40 // leaves room for a role and a count
	if name != "" && (len(name) > longest || !ipynb.ValidID(name)) {
		return shortHash(name)
	}
	return name
}

func shortHash(s string) string { return fmt.Sprintf("%.4x", sha256.Sum256([]byte(s))) }
