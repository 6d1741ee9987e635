package uitest

import (
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"gridbook/internal/dev/testenv/browser"
)

// inFirefox does an exercise from a file, and again from a web server, in a frame that may store nothing.
func inFirefox(t *testing.T, site string) {
	f := browser.StartFirefox(t)
	page := browser.FileURL(filepath.Join(site, "primes.html"))
	f.Open(page)
	solveInFirefox(f)
	f.Open(page)
	f.Until(`document.querySelector("[name=progress]").innerText.includes("1/3")`)

	mux := http.NewServeMux()
	mux.Handle("/", http.FileServer(http.Dir(site)))
	mux.HandleFunc("/course", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<!doctype html><link rel="icon" href="data:,">`+
			`<iframe sandbox="allow-scripts" src="primes.html" width="900" height="700"></iframe>`)
	})
	server := httptest.NewServer(mux)
	defer server.Close()
	f.Open(server.URL + "/course")
	f.Until(`document.querySelector(".gbl-notice")?.innerText.includes("not saving your work")`)
	solveInFirefox(f)
}

// solveInFirefox types a wrong answer to an exercise, and then mends it.
func solveInFirefox(f *browser.Firefox) {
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

	f.Until("(" + find("twice", ".code") + ".scrollIntoView(), " + find("twice", ".cm-content") + " && true)")
	f.Eval(find("twice", ".cm-content") + ".focus()")
	press(control + "a")
	press(strings.Split("func twice(n int) int { return n }", "")...)
	press(shift + enter)
	f.Until(`!document.querySelector(".gbl-loading:not([hidden])")`)
	f.Until(find("check-twice", ".outputs") + `.innerText.includes("Not yet")`)
	press(end, left, "*", "2", shift+enter)
	f.Until(find("twice", ".gbl-status") + `.innerText.includes("Passed")`)
}
