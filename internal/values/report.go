package values

import (
	"fmt"
	"strings"
)

// A Report is what a program tells the session about its variables.
type Report struct {
	Groups     []Group
	Lost       map[string]string // why each of these could not be saved
	Unreadable map[string]string // why each of these could not be loaded; the program did not run
	Ended      []string          // sentences on what the program left that ends with its process
}

// A Group is variables that share memory, and are in one file.
//
// Types are as Go spells them, but that each name follows the whole path of its
// package, as in "map[main.Point]*math/big.Int".
type Group struct {
	Suffix string            // of the file
	Vars   map[string]string // their types
	Types  []string          // those that a program must have in order to read the file
	Shared []string          // likewise, the keys of functions and errors
}

// String returns the report as [ParseReport] reads it: three quoted words for each fact.
// JSON would be plainer, but linking it would slow down every cell that keeps a value.
func (r *Report) String() string {
	var b strings.Builder
	fact := func(kind, name, detail string) { fmt.Fprintf(&b, "%q %q %q\n", kind, name, detail) }
	for _, g := range r.Groups {
		fact("group", g.Suffix, "")
		for name, t := range g.Vars {
			fact("var", name, t)
		}
		for _, t := range g.Types {
			fact("type", t, "")
		}
		for _, key := range g.Shared {
			fact("shared", key, "")
		}
	}
	for name, why := range r.Lost {
		fact("lost", name, why)
	}
	for name, why := range r.Unreadable {
		fact("unreadable", name, why)
	}
	for _, sentence := range r.Ended {
		fact("ended", "", sentence)
	}
	return b.String()
}

// ParseReport reads what [Report.String] wrote.
func ParseReport(text string) (*Report, error) {
	r := &Report{Lost: map[string]string{}, Unreadable: map[string]string{}}
	g := &Group{Vars: map[string]string{}}
	for line := range strings.Lines(text) {
		var kind, name, detail string
		if _, err := fmt.Sscanf(line, "%q %q %q", &kind, &name, &detail); err != nil {
			return nil, fmt.Errorf("the report of kept values is damaged: %w", err)
		}
		switch kind {
		case "group":
			r.Groups = append(r.Groups, Group{Suffix: name, Vars: map[string]string{}})
			g = &r.Groups[len(r.Groups)-1]
		case "var":
			g.Vars[name] = detail
		case "type":
			g.Types = append(g.Types, name)
		case "shared":
			g.Shared = append(g.Shared, name)
		case "lost":
			r.Lost[name] = detail
		case "unreadable":
			r.Unreadable[name] = detail
		case "ended":
			r.Ended = append(r.Ended, detail)
		}
	}
	return r, nil
}
