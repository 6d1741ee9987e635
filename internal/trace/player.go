package trace

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"gridbook/internal/cell"
	"gridbook/internal/display/markup"
	"gridbook/internal/display/player"
)

// version is that of the steps' format in which traces came. Notebooks are saved with them, so the
// runtime reads this version and all before it.
const version = 2

// An Ending tells how a program's run has ended.
type Ending struct {
	Running bool   `json:"running,omitempty"`
	Error   string `json:"error,omitempty"`
}

// A Player is the display of one recording.
type Player struct{ HTML, Text string }

// Players returns one for each recording that has any step.
func (c *Collector) Players(ending Ending) (players []Player) {
	for _, r := range c.recordings {
		if len(r.steps) > 0 {
			players = append(players, r.player(c.code, ending))
		}
	}
	return players
}

func (r *recording) player(code *Code, ending Ending) Player {
	output := append([]printed{}, slices.Concat(r.printed[0], r.printed[1])...)
	slices.SortStableFunc(output, func(a, b printed) int { return a.Step - b.Step })
	verdict := cmp.Or(r.outcome, r.verdict)
	if verdict != "" || ending.Error != "" { // What follows the last step may be the report of a crash.
		output = slices.DeleteFunc(output, func(p printed) bool { return p.Step >= len(r.steps) })
	}
	if verdict != "" {
		ending = Ending{}
	}
	head, _ := json.Marshal(struct { // It holds only strings and integers.
		*Code
		Ending
		Printed []printed `json:"printed"`
		Limit   int       `json:"limit,omitempty"`
		Stopped bool      `json:"stopped,omitempty"`
	}{code, ending, output, r.limit, r.stopped})
	whole := fmt.Sprintf(`%s,"verdict":%s,"nodes":[%s],"calls":[%s],"steps":[%s]}`, head[:len(head)-1],
		cmp.Or(verdict, "null"),
		strings.Join(r.nodes[:r.whole[0]], ","), strings.Join(r.calls[:r.whole[1]], ","), strings.Join(r.steps, ","))
	data := struct {
		Version int    `json:"v"`
		Trace   []byte `json:"trace"`
	}{version, player.Pack([]byte(strings.ReplaceAll(whole, cell.OwnSuffix, "")))}

	var p Player
	last := len(r.steps) - 1
	for _, index := range slices.Compact([]int{last / 3, 2 * last / 3, last}) {
		label, words := fmt.Sprintf("Step %d of %d.", index+1, last+1), r.describe(code, index)
		p.HTML += fmt.Sprintf(`<div class="gridbook-trace"><p%s><strong>%s</strong> <code>%s</code></p></div>`,
			player.Plain, label, markup.Escape(words))
		p.Text += label + " " + words + "\n"
	}
	p.HTML, _ = player.Element(data, p.HTML)
	return p
}

// describe returns a step in a line of text, for where no script runs: its code, and its plain variables.
func (r *recording) describe(code *Code, index int) string {
	var step struct{ Frames []int }
	var frame struct {
		Site   int
		Values []any
	}
	if json.Unmarshal([]byte(r.steps[index]), &step) != nil || len(step.Frames) == 0 ||
		step.Frames[0] >= len(r.nodes) ||
		json.Unmarshal([]byte(r.nodes[step.Frames[0]]), &frame) != nil || frame.Site >= len(code.Sites) {
		return ""
	}
	at := code.Sites[frame.Site]
	in := code.Cells[code.Functions[at.Function].Cell]
	words := fmt.Sprintf("%s, line %d: %s", in.Name, at.Line, strings.TrimSpace(in.Lines[at.Line]))
	separator := "  // "
	for i, value := range frame.Values {
		if text, ok := value.(string); ok && text != "func" {
			words, separator = words+separator+code.Variables[at.Variables[i]]+" = "+text, ", "
		}
	}
	return words
}
