package page

import (
	_ "embed" // for buttons.json
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/net/html"
)

//go:embed buttons.json
var buttonsJSON []byte

// buttons has, by language and by their English text, the words of players, figures, verdicts
// and live cells. A page carries those of its language, for internal/web/shared/words.js.
var buttons = sync.OnceValue(func() (all map[string]map[string]string) {
	if err := json.Unmarshal(buttonsJSON, &all); err != nil {
		panic(err)
	}
	return all
})

// translate puts in the page's language those words of an output that a program
// wrote in English: the heading of a verdict, and the number of a still.
func (l language) translate(output *html.Node) {
	for _, n := range find(output, "strong") {
		if l.Buttons == nil || n.FirstChild == nil || n.FirstChild.Type != html.TextNode {
			continue
		}
		text := &n.FirstChild.Data
		sign, heading, _ := strings.Cut(strings.TrimSuffix(*text, "."), " ")
		var step, steps int
		_, err := fmt.Sscanf(*text, "Step %d of %d.", &step, &steps)
		switch {
		case insideClass(n, "gridbook-check") && l.Buttons[heading] != "":
			*text = sign + " " + l.Buttons[heading] + "."
		case insideClass(n, "gridbook-stills") && err == nil:
			numbers := strings.NewReplacer("{step}", strconv.Itoa(step), "{steps}", strconv.Itoa(steps))
			*text = numbers.Replace(l.Buttons["Step {step} of {steps}"]) + "."
		}
	}
}

func insideClass(n *html.Node, class string) bool {
	for parent := range n.Ancestors() {
		if hasClass(parent, class) {
			return true
		}
	}
	return false
}
