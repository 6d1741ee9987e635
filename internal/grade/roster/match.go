package roster

import (
	"slices"
	"strings"

	"gridbook/internal/grade/handin"
	"gridbook/internal/grade/names"
)

// A Match is whose a hand-in is. It has at most one of the two lists.
type Match struct {
	Sure    []*Student // one student, or the members of a group
	Perhaps []*Student
}

// Match finds a hand-in's student: by id if the list and the hand-in come from one site, and
// else by a part of its name that is one student's whole name, username or number. Anything
// less is only a suggestion, as is the name that the student typed in a live page, which may be empty.
func (l *List) Match(name string, account handin.Account, typed string) Match {
	parts := strings.Split(name, "/")
	if account.Site != "" {
		parts = []string{account.Name}
	}
	if l.Site != "" && l.Site == account.Site {
		if m, ok := l.matchAccount(account); ok {
			return m
		}
		return Match{Perhaps: l.like(append(parts, typed))}
	}

	var found []*Student
	for _, part := range append(parts, name) {
		found = union(found, l.called(part))
	}
	isElsewhere := func(s *Student) bool { return !slices.ContainsFunc(parts, s.isIn) }
	if inGroup := slices.DeleteFunc(slices.Clone(found), isElsewhere); len(inGroup) > 0 {
		found = inGroup
	}
	typedAs := l.called(typed)
	switch {
	case len(found) == 1 && (len(typedAs) == 0 || slices.Contains(typedAs, found[0])):
		return Match{Sure: found}
	case len(found)+len(typedAs) > 0:
		return Match{Perhaps: union(found, typedAs)}
	}
	return Match{Perhaps: l.like(append(parts, typed))}
}

// matchAccount matches a group of Moodle's by its name, and a student by id. It checks the student's
// name too, since groups are numbered apart from students, and Canvas gives a group one member's id.
func (l *List) matchAccount(account handin.Account) (m Match, ok bool) {
	name := names.Of(account.Name)
	members := l.where(func(s *Student) bool { return slices.ContainsFunc(s.groups, name.Same) })
	if l.Site == handin.Moodle && len(members) > 0 {
		return Match{Sure: members}, true
	}
	byID := l.where(func(s *Student) bool { return s.ID == account.ID })
	if len(byID) == 1 && (byID[0].isLike(name) || name.Same(l.anonymous) || l.anonymous.Within(byID[0].name)) {
		return Match{Sure: byID}, true
	}
	return Match{Perhaps: byID}, len(byID) > 0
}

// InGroup reports whether an account is that of a student's group in Moodle.
func (s *Student) InGroup(account handin.Account) bool {
	return account.Site == handin.Moodle && s.isIn(account.Name)
}

// called returns the students who have a name: those spelled just so, if there are any.
func (l *List) called(name string) []*Student {
	if spelled := l.where(func(s *Student) bool { return strings.EqualFold(s.spelled, name) }); len(spelled) > 0 {
		return spelled
	}
	words := names.Of(name)
	return l.where(func(s *Student) bool { return s.name.Same(words) || slices.ContainsFunc(s.aliases, words.Same) })
}

func (l *List) like(parts []string) (found []*Student) {
	for _, part := range parts {
		words := names.Of(part)
		found = union(found, l.where(func(s *Student) bool { return s.isLike(words) }))
	}
	return found
}

func (s *Student) isLike(name names.Name) bool {
	return s.name.Like(name) || slices.ContainsFunc(s.aliases, name.Overlaps)
}

func (s *Student) isIn(group string) bool { return slices.ContainsFunc(s.groups, names.Of(group).Same) }

func union(a, b []*Student) []*Student {
	for _, s := range b {
		if !slices.Contains(a, s) {
			a = append(a, s)
		}
	}
	return a
}
