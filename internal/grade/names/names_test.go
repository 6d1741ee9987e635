package names

import "testing"

func TestCompare(t *testing.T) {
	for _, tt := range []struct {
		a, b       string
		same, like bool
	}{
		{"Ana Pop", "POP, Ana", true, true},
		{"Ștefan-Ilie", "stefan_ilie", true, true},
		{"popanamaria", "Ana Maria Pop", true, true},
		{"O’Neil", "ONeil", true, true},
		{"Иван Петров", "петровиван", true, true},
		{"Ana", "Ana Pop", false, true},
		{"A. Pop", "Ana Pop", false, true},
		{"apop", "Ana Pop", false, true},
		{"Hroia Ilie", "Horia Ilie", false, true},
		{"Ana Pop", "Ana Ilie", false, false},
		{"Ana", "Ina", false, false},
		{"Ana", "Dana Pop", false, false},
		{"007", "7", false, false},
		{"student1", "student2", false, false},
		{"कम", "काम", false, false},
		{"", "", false, false},
		{"", "Ana", false, false},
	} {
		for _, pair := range [][2]Name{{Of(tt.a), Of(tt.b)}, {Of(tt.b), Of(tt.a)}} {
			if same, like := pair[0].Same(pair[1]), pair[0].Like(pair[1]); same != tt.same || like != tt.like {
				t.Errorf("%q and %q: same is %v, and like is %v", pair[0], pair[1], same, like)
			}
		}
	}
}
