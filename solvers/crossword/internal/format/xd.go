package format

import (
	"cmp"
	"slices"
	"strings"
)

// An .xd file has metadata, a grid, clues and notes. They come under headings such
// as "## Grid", or else in that order with two blank lines between them.

// isXD looks for a sign of the format with no judge's header, above which any prose may stand.
func isXD(start []byte) bool {
	var beforeClues []byte
	found := false
	for _, l := range splitLines(start) {
		if isClue(l.text) {
			found = true
			break
		}
		key, _, isField := strings.Cut(l.text, ":")
		found = found || xdHeading(l) == "grid" || isField && strings.EqualFold(key, "title")
		beforeClues = append(append(beforeClues, l.text...), '\n')
	}
	return found && !hasHeader(beforeClues)
}

// isClue reports whether s is like "A1. Sadness ~ HEARTACHE".
func isClue(s string) bool {
	label, rest, _ := strings.Cut(s, ". ")
	number := strings.TrimLeft(label, "AD")
	return number != label && number != "" && strings.Trim(number, "0123456789") == "" && strings.Contains(rest, "~")
}

// xdHeading returns the name of the section that a line opens, or "". A row may
// start with two blocks, but has no space in it.
func xdHeading(l line) string {
	if name, ok := strings.CutPrefix(l.text, "## "); ok {
		return strings.ToLower(strings.TrimSpace(name))
	}
	return ""
}

// xdSections returns the lines of each section that are not blank.
func xdSections(lines []line) map[string][]line {
	lines = slices.DeleteFunc(lines, func(l line) bool { return l.text == "" })
	if !slices.ContainsFunc(lines, func(l line) bool { return xdHeading(l) == "grid" }) {
		return xdSectionsInOrder(lines)
	}
	sections, name := map[string][]line{}, "metadata"
	for _, l := range lines {
		if heading := xdHeading(l); heading != "" {
			name = heading
		} else {
			sections[name] = append(sections[name], l)
		}
	}
	return sections
}

// xdSectionsInOrder splits a file that has no headings. It goes by what the lines
// hold, since editors add and drop blank lines: only a row has no colon or space.
func xdSectionsInOrder(lines []line) map[string][]line {
	isRow := func(l line) bool { return !strings.ContainsAny(l.text, ": \t") }
	first := slices.IndexFunc(lines, isRow)
	if first < 0 {
		return nil
	}
	end := first + 1
	for end < len(lines) && !isClue(lines[end].text) && lines[end].number-lines[end-1].number <= 2 {
		end++
	}
	return map[string][]line{"metadata": lines[:first], "grid": lines[first:end]}
}

func readXD(file []byte) (*Grid, error) {
	sections := xdSections(splitLines(file))
	rows := sections["grid"]
	if len(rows) == 0 {
		return nil, faultf(1, `found no grid, expected one under "## Grid", or after the metadata`)
	}
	for _, l := range sections["design"] { // Puzzmo's styles for cells
		if strings.Contains(l.text, "bar-top") || strings.Contains(l.text, "bar-left") {
			return nil, barredFault(l.number)
		}
	}
	rebuses := map[string]string{}
	for _, l := range sections["metadata"] {
		if key, value, _ := strings.Cut(l.text, ":"); strings.EqualFold(strings.TrimSpace(key), "rebus") {
			for entry := range strings.FieldsSeq(strings.ReplaceAll(value, ",", " ")) {
				sign, answer, _ := strings.Cut(entry, "=")
				rebuses[sign] = answer
			}
		}
	}
	// A dot is a cell with no answer. Puzzmo's tools write it for a block, and then write no hash.
	dotsAreBlocks := !slices.ContainsFunc(rows, func(l line) bool { return strings.Contains(l.text, "#") })
	return gridOf(rows, func(c string) Cell {
		switch c {
		case "#", "_":
			return Cell{Block: true}
		case ".":
			return Cell{Block: dotsAreBlocks}
		}
		return Cell{Answer: strings.ToUpper(cmp.Or(rebuses[c], c))} // Lower case marks a special cell.
	})
}
