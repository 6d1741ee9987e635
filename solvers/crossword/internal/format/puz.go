package format

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"math/bits"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/charmap"
)

// A .puz file is a header; the solution and then the player's grid, a byte for each
// cell; strings that end in a zero; and sections with four-letter names. Numbers
// are little-endian. These are places in the header.
const (
	puzMagic      = 0x02
	puzHeaderSum  = 0x0e // the checksum of all from puzWidth on
	puzMaskedSums = 0x10 // four low bytes and four high ones; the second pair is the solution's
	puzVersion    = 0x18 // such as "1.3"
	puzWidth      = 0x2c
	puzHeight     = 0x2d
	puzClues      = 0x2e
	puzState      = 0x32
	puzHeaderSize = 0x34
)

// The bits of puzState.
const (
	puzUnsolved  = 2
	puzScrambled = 4
)

const puzMask = "ICHEATED" // hides puzMaskedSums

var puzSignature = []byte("ACROSS&DOWN\x00")

func isPuz(start []byte) bool { return bytes.Index(start, puzSignature) >= puzMagic }

func readPuz(file []byte) (*Grid, error) {
	file = file[bytes.Index(file, puzSignature)-puzMagic:] // Some sites put text before the header.
	cutShort := faultf(1, "the file ends in the middle of the puzzle: was it downloaded in full?")
	if len(file) < puzHeaderSize {
		return nil, cutShort
	}
	header, body := file[:puzHeaderSize], file[puzHeaderSize:]
	rows, cols := int(header[puzHeight]), int(header[puzWidth])
	switch state := binary.LittleEndian.Uint16(header[puzState:]); {
	case state&puzScrambled != 0:
		return nil, faultf(1, "its solution is locked: unlock it in Across Lite with the publisher's key, and save it")
	case state&puzUnsolved != 0:
		return nil, faultf(1, noAnswers)
	case rows == 0 || cols == 0:
		return nil, sizeFault(1, rows, cols)
	case len(body) < 2*rows*cols:
		return nil, cutShort
	}
	solution, rest := body[:rows*cols], body[2*rows*cols:]
	const otherStrings = 3 // the title, the author and the copyright
	for range otherStrings + int(binary.LittleEndian.Uint16(header[puzClues:])) {
		var ended bool
		if _, rest, ended = bytes.Cut(rest, []byte{0}); !ended {
			return nil, cutShort
		}
	}
	_, rest, _ = bytes.Cut(rest, []byte{0}) // the notes, which old files lack

	grid := &Grid{Line: 1, Cells: make([][]Cell, rows)}
	// Some programs write no true checksums. Where the header's is true, so must the solution's be.
	if puzChecksum(header[puzWidth:]) != binary.LittleEndian.Uint16(header[puzHeaderSum:]) {
		grid.Notes = append(grid.Notes, "the .puz file's checksum is wrong, so it may be damaged")
	} else if puzChecksum(solution) != puzSolutionSum(header) {
		return nil, faultf(1, "its solution does not match its checksum: the file is damaged")
	}
	rebuses := puzRebuses(puzSections(rest), header[puzVersion])
	for i, b := range solution {
		cell := Cell{Block: b == '.' || b == ':'} // A diagramless puzzle's blocks are colons.
		if !cell.Block {
			cell.Answer = cmp.Or(rebuses[i], string(charmap.Windows1252.DecodeByte(b)))
		}
		grid.Cells[i/cols] = append(grid.Cells[i/cols], cell)
	}
	return grid, nil
}

func puzChecksum(data []byte) (sum uint16) {
	for _, b := range data {
		sum = bits.RotateLeft16(sum, -1) + uint16(b)
	}
	return sum
}

func puzSolutionSum(header []byte) uint16 {
	const low, high = 1, 5
	masked := header[puzMaskedSums:]
	return uint16(masked[low]^puzMask[low]) | uint16(masked[high]^puzMask[high])<<8
}

// puzSections returns the sections by name. Each is its name, its length, a
// checksum, its data and a zero. What is left over, such as a line end, is ignored.
func puzSections(data []byte) map[string][]byte {
	const head = 8
	sections := map[string][]byte{}
	for len(data) >= head {
		end := head + int(binary.LittleEndian.Uint16(data[4:]))
		if end > len(data) {
			break
		}
		sections[string(data[:4])], data = data[head:end], data[min(end+1, len(data)):]
	}
	return sections
}

// puzRebuses returns the answers of the rebus cells, by their places in the solution.
// RTBL lists them as " 0:HEART; 1:CLUB;", and GRBS has one more than its key for each cell.
func puzRebuses(sections map[string][]byte, version byte) map[int]string {
	table := sections["RTBL"] // Without it, the solution has the first letters.
	if version < '2' {        // From version 2 on, strings are UTF-8.
		table, _ = charmap.Windows1252.NewDecoder().Bytes(table)
	}
	byKey := map[int]string{}
	for entry := range strings.SplitSeq(string(table), ";") {
		key, answer, _ := strings.Cut(entry, ":")
		if n, err := strconv.Atoi(strings.TrimSpace(key)); err == nil && n >= 0 {
			byKey[n] = strings.TrimSpace(answer)
		}
	}
	rebuses := map[int]string{}
	for i, b := range sections["GRBS"] {
		rebuses[i] = byKey[int(b)-1]
	}
	return rebuses
}
