package live

import (
	"go/scanner"
	gotoken "go/token"
	"slices"
	"strings"

	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
)

// A sketch is as much of a code cell as it takes to pair answers with their checks.
// It is made from tokens, since a student's edition need not parse.
type sketch struct {
	id            string
	answer, check bool
	declares      []string
	mentions      map[string]bool
}

// findChecks returns, for each cell that is an answer, the ids of the cells that
// check it. Those are the checks up to the next answer that name something it
// declares; or else the first check there; or else, where several answers share a
// check, the first later one that names something it declares.
func findChecks(cells []ipynb.Cell) [][]string {
	sketches := make([]sketch, len(cells))
	for i, c := range cells {
		if c.Type == ipynb.Code {
			sketches[i] = newSketch(c)
		}
	}
	checks := make([][]string, len(cells))
	for i, answer := range sketches {
		if !answer.answer {
			continue
		}
		var naming, near, later []string
		passedAnother := false
		for j, s := range sketches[i:] {
			passedAnother = passedAnother || j > 0 && s.answer
			names := slices.ContainsFunc(answer.declares, func(name string) bool { return s.mentions[name] })
			switch {
			case !s.check:
			case !passedAnother && names:
				naming = append(naming, s.id)
			case !passedAnother && near == nil:
				near = []string{s.id}
			case names && !s.answer && later == nil:
				later = []string{s.id}
			}
		}
		for _, found := range [][]string{naming, near, later} {
			if checks[i] == nil {
				checks[i] = found
			}
		}
	}
	return checks
}

func newSketch(c ipynb.Cell) sketch {
	info := edition.Describe(c)
	s := sketch{id: c.ID, answer: info.Role == edition.CodeAnswer, mentions: map[string]bool{}}
	var tokens scanner.Scanner
	tokens.Init(gotoken.NewFileSet().AddFile("", -1, len(c.Source)), []byte(c.Source), nil, 0)
	declaring := []gotoken.Token{gotoken.FUNC, gotoken.TYPE, gotoken.VAR, gotoken.CONST}
	depth, previous := 0, gotoken.ILLEGAL
	for _, kind, text := tokens.Scan(); kind != gotoken.EOF; _, kind, text = tokens.Scan() {
		switch kind {
		case gotoken.LBRACE:
			depth++
		case gotoken.RBRACE:
			depth--
		case gotoken.IDENT:
			s.mentions[text] = true
			if depth == 0 && slices.Contains(declaring, previous) {
				s.declares = append(s.declares, text)
			}
		}
		previous = kind
	}

	// Without outputs, as after --no-run, only the source tells a check.
	callsCheck := s.mentions["exercise"] && (s.mentions["Compare"] || s.mentions["Verify"] || s.mentions["Submit"])
	// A test of nbgrader's passes if it runs without an error. One that is all hidden is empty here.
	graded := info.Graded && !s.answer && len(s.mentions) > 0
	s.check = callsCheck || graded || slices.ContainsFunc(c.Outputs, isVerdict)
	return s
}

func isVerdict(o ipynb.Output) bool {
	return strings.Contains(o.Data.Text("text/html"), `class="gridbook-check`)
}
