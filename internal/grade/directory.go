package grade

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"gridbook/internal/grade/record"
	"gridbook/internal/grade/table"
)

// A lookup finds things by their names, as the teacher types those and as a spreadsheet saves them.
type lookup[T comparable] struct {
	exact map[string]T
	loose map[string][]T
}

func exactKey(name string) string { return strings.ToLower(norm.NFC.String(strings.TrimSpace(name))) }

// looseKey is the same with and without apostrophes, and the zeros that a spreadsheet drops before a number.
func looseKey(name string) string {
	key := strings.ReplaceAll(exactKey(name), "'", "")
	if isDigits(key) {
		return strings.TrimLeft(key, "0")
	}
	return key
}

func isDigits(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

func newLookup[T comparable]() lookup[T] { return lookup[T]{map[string]T{}, map[string][]T{}} }

func (l lookup[T]) add(name string, value T) {
	l.exact[exactKey(name)] = value
	if key := looseKey(name); !slices.Contains(l.loose[key], value) {
		l.loose[key] = append(l.loose[key], value)
	}
}

// find returns what has a name, or else the only thing whose name is nearly that.
func (l lookup[T]) find(name string) (value T) {
	key := exactKey(name)
	for _, key := range []string{key, strings.TrimPrefix(key, "'")} {
		if value, ok := l.exact[key]; ok {
			return value
		}
	}
	if near := l.loose[looseKey(name)]; len(near) == 1 {
		return near[0]
	}
	return value
}

// A directory finds the row that a name in one of the teacher's files means.
type directory struct{ earlier, now lookup[*record.Row] }

func newDirectory(earlier, now *record.Record) directory {
	index := func(r *record.Record) lookup[*record.Row] {
		l := newLookup[*record.Row]()
		for _, row := range slices.Concat(r.Rows, r.Gone) {
			for _, name := range row.Names() {
				l.add(name, row)
			}
		}
		return l
	}
	return directory{index(earlier), index(now)}
}

// find returns a row, or nil. A spreadsheet saves "007" as "7", which still means 007 on the day that 7 hands in.
func (d directory) find(name string) *record.Row {
	if old := d.earlier.find(name); old != nil && isDigits(name) && name[0] != '0' {
		name = old.Name
	}
	return d.now.find(name)
}

// spell returns a row's name for the teacher's files, in a form that no spreadsheet turns into another's.
func (d directory) spell(row *record.Row) string {
	if isDigits(row.Name) && row.Name[0] == '0' && len(d.now.loose[looseKey(row.Name)]) > 1 {
		return "'" + row.Name
	}
	return table.AsText(row.Name)
}

// isOutdated reports whether a name for a row is a former one, or has come to be like another row's.
func (d directory) isOutdated(name string, row *record.Row) bool {
	return looseKey(name) != looseKey(row.Name) || len(d.now.loose[looseKey(name)]) > 1
}
