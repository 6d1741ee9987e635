package gradebook

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gridbook/internal/grade/record"
)

func TestJoin(t *testing.T) {
	file := func(label string, total float64, unmarked ...string) *record.Row {
		return &record.Row{Label: label, File: label, Total: &total, Unmarked: unmarked}
	}
	listed := func(name, key string, total float64) *record.Row {
		return &record.Row{File: name, Total: &total, Students: []record.Student{{Name: name, Key: key}}}
	}
	lessons := []Lesson{
		{Record: &record.Record{Rows: []*record.Row{
			listed("Eva (11)", "a@", 1), listed("Eva (12)", "b@", 2), listed("Cy", "c@", 1),
			file("Gus/final", 1, "why"), file("9A/Ana", 1), file("9B/Ana", 2), file("iliehoria", 1), file("Di/a", 1),
			file("O'Neil", 1), file("ONeil", 2), file("Ion", 1), file("Ion", 2), {Label: "Zoe", File: "Zoe.pdf"},
		}}},
		{Record: &record.Record{Rows: []*record.Row{
			listed("Eva (57)", "b@", 20), listed("Eva (58)", "a@", 10), listed("Cy", "d@", 10),
			file("Gus", 10), file("Ana", 10), file("Horia Ilie", 10), file("ONeil", 20), file("late/Zoe", 10),
			file("Di/b", 2), {Label: "teacher", File: "x", LeftOut: true},
		}}},
	}
	var got []string
	for _, s := range Join(lessons) {
		got = append(got, strings.TrimSpace(fmt.Sprintln(s.Name, s.Total(), s.Unmarked(0)+strings.Join(s.Notes, ", "))))
	}
	want := []string{
		"9A/Ana 1 may be the same student as Ana", "9B/Ana 2 may be the same student as Ana",
		"Ana 10 may be the same student as 9A/Ana, may be the same student as 9B/Ana",
		"Cy 1", "Cy 10", "Di/a 1 may be the same student as Di/b", "Di/b 2 may be the same student as Di/a",
		"Eva (11) 11", "Eva (12) 22", "Gus 11 why", "iliehoria 11", "Ion 0 which of 2 hand-ins counts",
		"O'Neil 1", "ONeil 22", "Zoe 10 the whole hand-in",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
