package explorer_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"testing"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/dev/testenv/browser"
)

// A firefox is a user of the explorers in Firefox.
type firefox struct {
	*browser.Firefox
	t *testing.T
}

type object = map[string]any

// until waits for an expression about explorer i, which is e, to be truthy, and returns it as JSON.
func (f *firefox) until(i int, expression string) string {
	f.t.Helper()
	return f.Until(fmt.Sprintf(`((e) => %s)(document.querySelectorAll("gridbook-explorer")[%d])`, expression, i))
}

// click clicks a cell of explorer i, and then types some keys.
func (f *firefox) click(i, row, col int, keys string) {
	f.t.Helper()
	if state := f.until(i, `(e.scrollIntoView({behavior: "instant"}), e.dataset.state)`); state != `"ready"` {
		f.t.Fatalf("explorer %d is %s: %s", i, state, f.until(i, `e.innerText`))
	}
	var box struct{ X, Y float64 }
	testenv.Must(f.t, json.Unmarshal([]byte(f.until(i, fmt.Sprintf(`e.frame.stage.views[0].cellBox(%d, %d)`, row, col))), &box))
	f.Call("input.performActions", object{"context": f.Context,
		"actions": []object{{"type": "pointer", "id": "mouse", "actions": []object{
			{"type": "pointerMove", "x": int(box.X) + 20, "y": int(box.Y) + 20},
			{"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0},
		}}}}, nil)
	for _, key := range keys {
		f.Call("input.performActions", object{"context": f.Context,
			"actions": []object{{"type": "key", "id": "keys", "actions": []object{
				{"type": "keyDown", "value": string(key)}, {"type": "keyUp", "value": string(key)},
			}}}}, nil)
	}
}

// testFirefox uses the three explorers of an exported lesson, from file:// and
// in a sandboxed frame.
func testFirefox(t *testing.T, site string) {
	f := &firefox{browser.StartFirefox(t), t}
	for _, address := range []string{browser.FileURL(filepath.Join(site, "lesson.html")),
		serve(t, site) + "/course.html"} {
		f.Open(address)
		f.click(0, 0, 2, "")
		f.until(0, `e.innerText.includes("From (1, 3) Ana wins")`)
		f.click(2, 3, 1, "")
		f.until(2, `e.innerText.includes("With the hole at (3, 1)")`)
		f.click(3, 0, 0, "sx")
		f.until(3, `e.innerText.includes("No answer") && e.frame.store.shown.state.board.includes("sx...")`)
	}
}
