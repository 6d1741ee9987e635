package paper

import (
	"crypto/sha256"
	"fmt"
	"go/doc"
	"go/token"
	"maps"
	"slices"
	"strings"

	"gridbook/internal/cell"
)

// An Answer is what a student wrote for a question that is marked by running it.
type Answer struct {
	Code string // as written, with its helpers
	// Likeness is the same for answers that differ only in names, comments and
	// layout. It is empty for one so short that many would write it.
	Likeness string
	// Solvers lists the library's solvers that it calls, such as "joc.Solve".
	Solvers []string
}

// minLikeTokens is the length below which equal answers are no surprise.
const minLikeTokens = 40

// solverFuncs lists the functions of the solvers' packages that solve their problem, or a step of it.
var solverFuncs = []string{
	"Answers", "Check", "Classify", "Holes", "MustSolve", "NewEncoder", "PieceAt",
	"Search", "Solve", "SolveContext", "SolveWithin", "Trace",
}

// Answer returns the student's code in a trial.
func (t *Trial) Answer() Answer {
	pieces := slices.DeleteFunc(slices.Clone(t.pieces), func(p *piece) bool {
		isOthersAnswer := len(p.names) > 0 && t.work.lesson.answers[p.names[0]] != nil && !t.names(p.decl)
		return !p.student || isOthersAnswer
	})
	a := Answer{Likeness: t.likeness(pieces)} // in the order of use, which moving a helper does not change

	slices.SortFunc(pieces, inOrder)
	var texts []string
	solvers := map[string]bool{}
	for _, p := range pieces {
		texts = append(texts, p.asWritten())
		for path, name := range p.imports {
			for _, fn := range solverFuncs {
				if under(path, "gridbook/solvers") && strings.Contains(shapeOf(p.code), " "+name+" . "+fn+" ") {
					solvers[cell.GuessName(path)+"."+fn] = true
				}
			}
		}
	}
	a.Code, a.Solvers = strings.Join(texts, "\n\n"), slices.Sorted(maps.Keys(solvers))
	return a
}

func (p *piece) asWritten() string {
	if p.fault != nil {
		return strings.TrimSpace(p.written)
	}
	return p.before + p.written
}

// likeness hashes the tokens of some code, with each of the student's own names
// replaced by the order in which it first appears.
func (t *Trial) likeness(pieces []*piece) string {
	h, count := sha256.New(), 0
	numbers := map[string]int{}
	for _, p := range pieces {
		for _, tok := range tokensOf(p.text) {
			word := p.text[tok.Start:tok.End]
			_, isGiven := t.view.entries[word]
			if tok.Kind == token.IDENT && !isGiven && !doc.IsPredeclared(word) && !p.isSelected(word) {
				if numbers[word] == 0 {
					numbers[word] = len(numbers) + 1
				}
				word = fmt.Sprint("#", numbers[word])
			}
			fmt.Fprintln(h, word)
			count++
		}
	}
	if count < minLikeTokens {
		return ""
	}
	return fmt.Sprintf("%.12x", h.Sum(nil))
}

// isSelected reports whether a word is an exported name after a dot, and so most likely a library's.
func (d *decl) isSelected(word string) bool {
	return token.IsExported(word) && strings.Contains(d.shape, ". "+word+" ")
}
