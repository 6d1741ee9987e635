package grid

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestParseNumbers(t *testing.T) {
	for source, want := range map[string]string{
		"2 3\n1 2 3\n4 5 -6\n":              "[[1 2 3] [4 5 -6]]",
		"\ufeff\r\n1\t2\t3\r\n4\t5\t−6\r\n": "[[1 2 3] [4 5 -6]]",
		"2;3;\n1;2;3\n4;5;-6":               "[[1 2 3] [4 5 -6]]",
		"{1, 2, 3},\n{4, 5, -6},\n\n":       "[[1 2 3] [4 5 -6]]",
		"1 2\n3 4\n":                        "[[3 4]]",
		"5 2\n3 4\n":                        "[[5 2] [3 4]]",
		"\"1\",2.0,3\n \n4,5,-6\n,,\n":      "[[1 2 3] [4 5 -6]]",
		"5 2\n":                             "[[5 2]]",
		"3 3\n1 2 3\n4 5 6\n":               "line 3: found 2 rows, expected 3 as the header says",
		"1 2 3\n4 5\n":                      `line 2: found 2 cells in row 2 ("4 5"), expected 3 as in the first row`,
		"1,5;2;3\n":                         `line 1: found "1,5" in column 1, expected a whole number`,
		"1\t\t3\n":                          `line 1: found "" in column 2, expected a whole number`,
		" \n":                               "line 1: found no rows, expected a grid",
	} {
		rows, err := ParseNumbers(source)
		if got := result(rows, err); got != want {
			t.Errorf("%q: got %s, want %s", source, got, want)
		}
	}
}

func TestParseCharacters(t *testing.T) {
	for source, want := range map[string]string{
		"2 3\n.#é\n...\n":     ".#é|...",
		".#é \n... \n":        ".#é|...",
		".#é \r\n...\r\n\r\n": ".#é|...",
		".\t#\té\n.\t.\t.\n":  ".#é|...",
		"2 3\n. # é\n. . .\n": ".#é|...",
		"###\n# #\n#  \n":     "###|# #|#  ",
		"2 3\n.#.\n..\n":      `line 3: found 2 cells in row 2 (".."), expected 3 as the header says`,
		"1 3\n.#.\n...\n":     "line 3: found 2 rows, expected 1 as the header says",
	} {
		rows, err := ParseCharacters(source)
		if got := result(strings.Join(rows, "|"), err); got != want {
			t.Errorf("%q: got %s, want %s", source, got, want)
		}
	}
}

func result(value any, err error) string {
	if err != nil {
		return err.Error()
	}
	return fmt.Sprint(value)
}

func TestReadsWhatItWrites(t *testing.T) {
	r, symbols := rand.New(rand.NewPCG(1, 1)), []string{" ", ",", ";", "1", "2", "é"}
	for range 3000 {
		rows, cols := 1+r.IntN(3), 1+r.IntN(4)
		numbers, characters := make([][]int, rows), make([]string, rows)
		for i := range rows * cols {
			numbers[i/cols] = append(numbers[i/cols], r.IntN(5)-1)
			characters[i/cols] += symbols[r.IntN(len(symbols))]
		}
		if got, err := ParseNumbers(FormatNumbers(numbers)); !slices.EqualFunc(got, numbers, slices.Equal) {
			t.Fatalf("%v came back as %v, %v", numbers, got, err)
		}
		if got, err := ParseCharacters(FormatCharacters(characters)); !slices.Equal(got, characters) {
			t.Fatalf("%q came back as %q, %v", characters, got, err)
		}
	}
}
