// A right program for crossword: fewest candidates first, counted afresh each
// time. The wrong ones in wrong.txt are made from it.
package main

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"slices"
)

var (
	cells  []byte  // row by row, each with its newline
	slots  [][]int // indexes into cells
	filled []bool
	words  map[int][]string // by length
	left   map[string]*int
)

func candidates(slot []int) (found []string) {
next:
	for _, word := range words[len(slot)] {
		for i, at := range slot {
			if cells[at] != '.' && cells[at] != word[i] {
				continue next
			}
		}
		if *left[word] > 0 {
			found = append(found, word)
		}
	}
	return found
}

func search() bool {
	best, fewest := -1, []string{}
	for i, slot := range slots {
		if filled[i] || best >= 0 && len(fewest) <= 1 {
			continue
		}
		if found := candidates(slot); best < 0 || len(found) < len(fewest) {
			best, fewest = i, found
		}
	}
	if best < 0 {
		return true
	}
	before := slices.Clone(cells)
	filled[best] = true
	for _, word := range fewest {
		for i, at := range slots[best] {
			cells[at] = word[i]
		}
		*left[word]--
		if search() {
			return true
		}
		*left[word]++
		copy(cells, before)
	}
	filled[best] = false
	return false
}

func findSlots(step int) {
	open := func(at int) bool { return 0 <= at && at < len(cells) && cells[at] == '.' }
	for first := range cells {
		var slot []int
		for at := first; open(at) && !open(first-step); at += step {
			slot = append(slot, at)
		}
		if len(slot) >= 2 {
			slots = append(slots, slot)
		}
	}
}

func main() {
	in := bufio.NewReader(os.Stdin)
	for {
		var rows, cols, count int
		if _, err := fmt.Fscan(in, &rows, &cols, &count); err != nil {
			return
		}
		cells, words, left = nil, map[int][]string{}, map[string]*int{}
		slots = nil
		var text string
		for range rows {
			fmt.Fscan(in, &text)
			cells = append(cells, text+"\n"...)
		}
		for range count {
			if fmt.Fscan(in, &text); left[text] == nil {
				left[text], words[len(text)] = new(int), append(words[len(text)], text)
			}
			*left[text] += 1
		}
		findSlots(1)
		findSlots(cols + 1)
		filled = make([]bool, len(slots))
		search()
		fmt.Printf("%s\n\n", bytes.TrimSpace(cells))
	}
}
