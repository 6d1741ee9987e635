package web_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/dev/testenv/browser"
)

// inFirefox does an exercise from a file, and again from a web server, in a frame that may store nothing.
func inFirefox(t *testing.T, site string) {
	f := browser.StartFirefox(t)
	page := browser.FileURL(filepath.Join(site, "primes.html"))
	f.Open(page)
	solveInFirefox(t, f)
	f.Open(page)
	f.Until(`document.querySelector("[name=progress]").innerText.includes("1/3")`)

	mux := http.NewServeMux()
	mux.Handle("/", http.FileServer(http.Dir(site)))
	mux.HandleFunc("/course", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<!doctype html><link rel="icon" href="data:,">`+
			// WebDriver's clicks go straight into the frame, so unlike a user's they do not give it the keyboard.
			`<iframe sandbox="allow-scripts" src="primes.html" onload="this.focus()" width=900 height=500></iframe>`)
	})
	server := httptest.NewServer(mux)
	defer server.Close()
	f.Open(server.URL + "/course")
	f.Until(`document.querySelector(".gbl-notice")?.innerText.includes("not saving your work")`)
	solveInFirefox(t, f)
}

// solveInFirefox types a wrong answer to an exercise, watches it fail, and then mends it.
func solveInFirefox(t *testing.T, f *browser.Firefox) {
	t.Helper()
	const control, shift, enter, left, end = "\uE009", "\uE008", "\uE007", "\uE012", "\uE010"
	type object = map[string]any
	// Each chord's keys go down in order, and come up in reverse.
	press := func(chords ...string) {
		var actions []object
		for _, chord := range chords {
			keys := strings.Split(chord, "")
			for _, key := range keys {
				actions = append(actions, object{"type": "keyDown", "value": key})
			}
			for i := range keys {
				actions = append(actions, object{"type": "keyUp", "value": keys[len(keys)-1-i]})
			}
		}
		keyboard := object{"type": "key", "id": "keys", "actions": actions}
		f.Call("input.performActions", object{"context": f.Context, "actions": []object{keyboard}}, nil)
	}
	find := func(id, selector string) string { return "document.querySelector('" + in(id, selector) + "')" }

	f.Eval(find("twice", ".code") + ".scrollIntoView({block: 'center'})")
	f.Until(find("twice", ".cm-content") + " && true")
	var box struct{ X, Y float64 }
	testenv.Must(t, json.Unmarshal([]byte(f.Eval(find("twice", ".cm-content")+".getBoundingClientRect()")), &box))
	mouse := object{"type": "pointer", "id": "mouse", "actions": []object{
		{"type": "pointerMove", "x": int(box.X) + 40, "y": int(box.Y) + 20},
		{"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0},
	}}
	f.Call("input.performActions", object{"context": f.Context, "actions": []object{mouse}}, nil)
	press(control + "a")
	press(strings.Split("func twice(n int) int { return n }", "")...)
	check := func(want string) {
		t.Helper()
		press(shift + enter)
		for deadline := time.Now().Add(runTime); time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
			if f.Eval(`document.querySelector("[data-running]") && true`) == "null" {
				break
			}
		}
		got := f.Eval(find("twice", ".gbl-status") + ".innerText + " + find("check-twice", ".outputs") + ".innerText")
		if strings.Count(got, want) != 2 {
			t.Fatalf("at %s, want %q from the answer and its check, got %s", f.Eval("location.href"), want, got)
		}
	}
	check("Not yet")
	f.Eval(find("check-twice", "[name=watch]") + ".click()")
	f.Until(`!document.querySelector("[data-running]") && ` + find("check-twice", "[name=last]") + " && true")
	f.Eval(find("check-twice", "[name=last]") + ".click()")
	f.Until(find("check-twice", "[data-ending=bad]") + `?.innerText.includes("your answer")`)
	f.Eval(find("twice", ".cm-content") + ".focus()")
	press(end, left, "*", "2")
	check("Passed")
}
