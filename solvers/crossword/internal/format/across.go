package format

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"gridbook/internal/text"
)

// Across Lite's text is sections, each under a tag on a line of its own. Version 2
// adds <REBUS>, with lines such as "1:HEART:H", and lower case for circled cells.

func isAcrossText(start []byte) bool {
	return bytes.HasPrefix(bytes.ToUpper(start), []byte("<ACROSS PUZZLE"))
}

func readAcrossText(file []byte) (*Grid, error) {
	sections, tag := map[string][]line{}, ""
	for _, l := range splitLines(file) {
		switch {
		case tag == "<NOTEPAD>": // the last section, which may hold anything
		case strings.HasPrefix(l.text, "<") && strings.HasSuffix(l.text, ">"):
			tag = strings.ToUpper(l.text)
		case l.text != "":
			sections[tag] = append(sections[tag], l)
		}
	}
	if len(sections["<GRID>"]) == 0 {
		return nil, faultf(1, "found no rows under a <GRID> tag, expected the solution there")
	}
	rebuses := map[string]string{}
	for _, l := range sections["<REBUS>"] {
		if fields := strings.Split(l.text, ":"); len(fields) >= 2 {
			rebuses[fields[0]] = fields[1]
		}
	}
	grid, err := gridOf(sections["<GRID>"], func(c string) Cell {
		if c == "." || c == ":" { // A diagramless puzzle's blocks are colons.
			return Cell{Block: true}
		}
		return Cell{Answer: strings.ToUpper(cmp.Or(rebuses[c], c))}
	})
	if err != nil {
		return nil, err
	}
	if size := sections["<SIZE>"]; len(size) > 0 && !hasSize(grid, size[0].text) {
		return nil, faultf(grid.Line, "found a grid of %s and %s, expected %s as <SIZE> says",
			text.Count(len(grid.Cells[0]), "column"), text.Count(len(grid.Cells), "row"), text.Quote(size[0].text))
	}
	return grid, nil
}

// hasSize reports whether a grid is as large as a size such as "15x16" says. That
// gives the columns first, but the rows show which way round it was meant.
func hasSize(g *Grid, size string) bool {
	size = strings.ToLower(strings.ReplaceAll(strings.Join(strings.Fields(size), ""), "×", "x"))
	rows, cols := len(g.Cells), len(g.Cells[0])
	return size == fmt.Sprint(cols, "x", rows) || size == fmt.Sprint(rows, "x", cols)
}
