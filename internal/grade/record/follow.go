package record

import (
	"slices"
	"strings"

	"gridbook/internal/grade/names"
)

// sameWork lists the ways to know a row again, the surest first. A name alone is never
// enough for two files, since a namesake has it too, and nor are the bytes, since a copy has them.
var sameWork = []func(old, now *Row) bool{
	func(old, now *Row) bool { return old.File != "" && old.File == now.File },
	func(old, now *Row) bool { return sameAccount(old, now) && sameBytes(old, now) },
	func(old, now *Row) bool { return sameAccount(old, now) && old.Name == now.Name },
	sameAccount,
	func(old, now *Row) bool {
		return sameBytes(old, now) && (sameStudent(old, now) || names.Of(old.Label).Overlaps(names.Of(now.Label)))
	},
	func(old, now *Row) bool { return (old.File == "" || now.File == "") && sameStudent(old, now) },
	func(old, now *Row) bool { return old.File == "" && old.Name == now.Name },
	// The first release kept no bytes, and its paths depend on where it was run.
	func(old, now *Row) bool { return old.typedPath != "" && strings.HasSuffix("/"+now.File, old.typedPath) },
	func(old, now *Row) bool { return old.typedPath != "" && old.Name == now.Name },
}

func sameAccount(a, b *Row) bool { return a.Account != "" && a.Account == b.Account }
func sameBytes(a, b *Row) bool   { return a.Sum != "" && a.Sum == b.Sum }
func sameStudent(a, b *Row) bool { return len(a.Students) > 0 && slices.Equal(a.Students, b.Students) }

// Follow returns, for each row of a new run, the row of the record that it was, if any.
// Two rows are paired only if neither could be paired as well with another.
func (r *Record) Follow(rows []*Row) map[*Row]*Row {
	was := map[*Row]*Row{}
	olds, rows := slices.Concat(r.Rows, r.Gone), slices.Clone(rows)
	for _, same := range sameWork {
		partners := map[*Row][]*Row{}
		for _, old := range olds {
			for _, now := range rows {
				if same(old, now) {
					partners[old], partners[now] = append(partners[old], now), append(partners[now], old)
				}
			}
		}
		isPaired := func(row *Row) bool { return len(partners[row]) == 1 && len(partners[partners[row][0]]) == 1 }
		for _, now := range rows {
			if isPaired(now) {
				was[now] = partners[now][0]
			}
		}
		olds, rows = slices.DeleteFunc(olds, isPaired), slices.DeleteFunc(rows, isPaired)
	}
	return was
}

// Next returns the record that follows r. It gives each row its former names, and changes
// a name that is taken. Of the rows that are gone, it keeps those that matter.
func (r *Record) Next(rows []*Row, matters func(*Row) bool) *Record {
	next, was := &Record{Rows: rows}, r.Follow(rows)
	own, followed := map[*Row][]string{}, map[*Row]bool{}
	for now, old := range was {
		own[now], followed[old] = old.Names(), true
	}
	for _, old := range slices.Concat(r.Rows, r.Gone) {
		// A student who seemed to have handed in nothing may have a hand-in that was there all along.
		i := slices.IndexFunc(rows, func(now *Row) bool { return old.File == "" && sameStudent(old, now) })
		switch {
		case followed[old] || !matters(old):
		case i >= 0:
			own[rows[i]] = append(own[rows[i]], old.Names()...)
		default:
			next.Gone = append(next.Gone, old)
		}
	}

	taken := names.Set{}
	set := func(all []string, isTaken bool) {
		for _, name := range all {
			taken[strings.ToLower(name)] = isTaken
		}
	}
	for _, old := range next.Gone {
		set(old.Names(), true)
	}
	for _, all := range own {
		set(all, true)
	}
	for _, row := range rows {
		set(own[row], false)
		row.Name = taken.Claim(row.Name)
		set(own[row], true)
		row.Former = slices.DeleteFunc(own[row], func(name string) bool { return strings.EqualFold(name, row.Name) })
	}
	return next
}
