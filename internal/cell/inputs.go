package cell

import (
	"go/token"
	"slices"
	"strconv"
	"strings"
)

// Literals are the strings that a cell spells out whole.
type Literals struct {
	All     []string
	Opened  []string // the files that it reads, as in os.ReadFile("words.txt")
	Created []string // the files that it writes, as in os.Create("out.txt") or %%writefile out.txt
	// Tests are the folders that it gives to exercise.Tests, with "" for one whose name is not spelled out.
	Tests []string
}

// LiteralsOf reads the strings of a cell, which need not compile. It evaluates
// nothing: a name that is put together, or held in a variable, opens no file here.
func LiteralsOf(text string) Literals {
	var found Literals
	l := Outline(normalize(text))
	for _, cmd := range l.Commands {
		if (cmd.Name == "%%writefile" || cmd.Name == "%capture") && len(cmd.Args) > 0 {
			found.Created = append(found.Created, cmd.Args[len(cmd.Args)-1])
		}
	}
	tokens := withoutComments(l.Tokens)
	spell := func(from, to int) string {
		var b strings.Builder
		for _, t := range tokens[max(from, 0):min(to, len(tokens))] {
			b.WriteString(l.Code[t.Start:t.End])
		}
		return b.String()
	}
	for i, t := range tokens {
		value, err := strconv.Unquote(spell(i, i+1))
		isWhole := t.Kind == token.STRING && err == nil && slices.Contains([]string{",", ")"}, spell(i+1, i+2))
		switch {
		case isWhole && spell(i-4, i) == "exercise.Tests(":
			found.Tests = append(found.Tests, value)
		case spell(i-4, i) == "exercise.Tests(":
			found.Tests = append(found.Tests, "")
		}
		if t.Kind != token.STRING || err != nil {
			continue
		}
		found.All = append(found.All, value)
		if !isWhole {
			continue
		}
		switch call := spell(i-4, i); call {
		case "os.ReadFile(", "os.Open(", "ioutil.ReadFile(":
			found.Opened = append(found.Opened, value)
		case "os.WriteFile(", "os.Create(", "ioutil.WriteFile(":
			found.Created = append(found.Created, value)
		case "os.OpenFile(":
			if spell(i+1, i+6) == ",os.O_RDONLY," {
				found.Opened = append(found.Opened, value)
			}
		}
	}
	return found
}

// ImportsOf returns, sorted, the packages that a notebook's cells import, with an
// import line or without. It passes over a cell that does not parse.
func ImportsOf(texts []string, catalog Catalog) []string {
	var paths []string
	var memory Memory
	for _, text := range texts {
		c, err := Parse("", text)
		if err != nil {
			continue
		}
		plan := memory.Plan(c, catalog)
		memory = plan.Memory
		if plan.Check != nil {
			paths = append(paths, plan.Check.Imports...)
		}
		if plan.Run != nil {
			paths, memory = append(paths, plan.Run.Imports...), memory.WithValues(plan.Run.Makes)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
