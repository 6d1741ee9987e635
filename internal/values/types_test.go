package values

import "testing"

func TestATypesTextInAnotherProgram(t *testing.T) {
	s := typeSet{home: "main/7"}
	for text, want := range map[string]string{
		"map[main.P][]main.Q":                       "map[main.P][]main.Q",
		"[3]main.Treemap[main.P,[]main.Q]":          "[3]main.Treemap[main/7.P,[]main/7.Q]",
		"func(main.Set[map[main.P]int]) main.R":     "func(main.Set[map[main/7.P]int]) main.R",
		"contest.Boards[example.com/domain.Person]": "contest.Boards[example.com/domain.Person]",
	} {
		if got := s.atHome(text); got != want || s.qualified("", got) != text {
			t.Errorf("%s is %s, want %s", text, got, want)
		}
	}
}
