//go:build unix

package jupyter_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// underServer starts a kernel as a Jupyter server does.
func underServer(k *kernel) {
	dir := filepath.Dir(k.cmd.Args[3])
	k.cmd.Args[3] = filepath.Join(dir, "kernel-abc.json")
	info := fmt.Sprintf(`{"root_dir": %q, "base_url": "/user/ana/"}`, k.cmd.Dir)
	check(k.t, os.WriteFile(filepath.Join(dir, "jpserver-1.json"), []byte(info), 0o600))
}

func (k *kernel) post(address string, value any) {
	k.shell.send("comm_msg", object{"comm_id": "c", "data": object{"address": address, "value": value}})
}

// A notebook follows the outputs of one cell, as JupyterLab does.
type notebook struct {
	k      *kernel
	parent string
	ids    []string
	shown  map[string]string
	moves  int
}

func (n *notebook) take(m message) {
	if m.parent != n.parent || m.kind == "status" || m.kind == "execute_input" {
		return
	}
	data, _ := m.content["data"].(object)
	transient, _ := m.content["transient"].(object)
	id, _ := transient["display_id"].(string)
	if m.kind != "update_display_data" {
		if id == "" {
			id = fmt.Sprint(len(n.ids))
		}
		n.ids = append(n.ids, id)
	}
	text, _ := data["text/plain"].(string)
	n.shown[id] = text + m.text("text") + m.text("evalue")
}

func (n *notebook) String() string {
	var outputs []string
	for _, id := range n.ids {
		if text := strings.TrimSpace(n.shown[id]); text != "" {
			outputs = append(outputs, text)
		}
	}
	return regexp.MustCompile("\x1b\\[\\d+m").ReplaceAllString(strings.Join(outputs, " | "), "")
}

func (k *kernel) open(code string) *notebook {
	n := &notebook{k: k, parent: k.submit(code), shown: map[string]string{}}
	for _, m := range k.result(n.parent).published {
		n.take(m)
	}
	return n
}

// send sends each set of values at once. They are written as {"NAME":"VALUE"}.
func (n *notebook) send(values ...string) {
	token := ""
	for _, id := range n.ids {
		if token == "" && strings.HasPrefix(id, "abc/") {
			token = id
		}
	}
	for _, v := range values {
		n.moves++
		v = regexp.MustCompile(`:("[^"]*")`).ReplaceAllString(v, `:{"value":$1}`)
		n.k.post("#gridbook/move", object{"token": token, "values": v, "reply": fmt.Sprint(n.moves)})
	}
}

// move is send, and returns the outcome of the last set.
func (n *notebook) move(values ...string) (outcome object) {
	n.send(values...)
	for {
		m := n.k.iopub.receive()
		if data, _ := m.content["data"].(object); m.kind == "comm_msg" && data["address"] == fmt.Sprint(n.moves) {
			return data["value"].(object)
		}
		n.take(m)
	}
}

func TestControlsRunTheCellAgain(t *testing.T) {
	t.Parallel()
	k := start(t, underServer)
	k.expect("runs := 0", "")
	n := k.open(`fmt.Println("before")
side := control.Slider("side", 0, 64, 8)
row := control.Slider("row", 0, side, 5)
runs++
for side == 13 {
}
for range side / 30 {
	display.Markdown("large")
}
fmt.Println(side, row, 64/side, runs)`)
	if want := "before | side: 8\nrow: 5 | 8 5 8 1"; n.String() != want {
		t.Fatalf("the first run shows %q, want %q", n, want)
	}
	for _, c := range []struct {
		moves []string
		want  string
	}{
		{[]string{`{"side":"64"}`}, "side: 64\nrow: 5 | large | large | 64 5 1 1"},
		{[]string{`{"side":"2","row":"40"}`}, "side: 2\nrow: 2 | 2 2 32 1"},
		{[]string{`{"side":"0"}`}, "side: 0\nrow: 0 | panic: runtime error: integer divide by zero"},
		{[]string{`{"side":"13"}`, `{"side":"3"}`, `{"side":"4"}`}, "side: 4\nrow: 4 | 4 4 16 1"},
		{[]string{`{"side":"` + strings.Repeat("1", 200<<10) + `"}`}, "the controls hold 200 KB"},
	} {
		if n.move(c.moves...); !strings.HasPrefix(n.String(), "before | "+c.want) {
			t.Errorf("after %.40q the cell shows %q, want %q", c.moves, n, c.want)
		}
	}

	// A move that never ends takes the last answer away, keeps the kernel busy, and gives way to a cell.
	n.move(`{"side":"4"}`)
	n.send(`{"side":"13"}`)
	state := ""
	for n.String() != "before | side: 13\nrow: 5" {
		m := k.iopub.receive()
		n.take(m)
		state = cmp.Or(m.text("execution_state"), state)
	}
	if state != "busy" {
		t.Errorf("during a move the kernel is %s", state)
	}
	k.expect("fmt.Println(runs)", "1\n")

	n.ids = []string{"abc/unknown"}
	if outcome := n.move("{}"); outcome["gone"] != true {
		t.Errorf("an unknown panel got %v", outcome)
	}
}

func TestEditorAnswersWhileACellRuns(t *testing.T) {
	t.Parallel()
	k := start(t)
	cell := k.submit("%%\nfmt.Println(\"started\")\ntime.Sleep(time.Hour)")
	k.awaitOutput(cell)
	question := k.shell.send("complete_request", object{"code": "fmt.Printl", "cursor_pos": 10})
	if matches := fmt.Sprint(k.shell.reply(question).content["matches"]); matches != "[Println]" {
		t.Errorf("got the matches %s", matches)
	}
	k.published(question)
	if m := k.iopub.receive(); m.parent != cell || m.text("execution_state") != "busy" {
		t.Errorf("the cell did not say again that it is busy: %v", m)
	}
}

func TestUserExpressions(t *testing.T) {
	t.Parallel()
	reply := start(t).shell.ask("execute_request", object{
		"code":             "var n, done = 6, false",
		"user_expressions": object{"a": "n * 7", "b": "!done", "c": "nothing", "d": "%reset"},
	})
	values := reply.content["user_expressions"].(object)
	wants := map[string]string{"a": "42", "b": "true", "c": "undefined: nothing", "d": "not a Go expression"}
	for key, want := range wants {
		got := fmt.Sprint(values[key])
		if !strings.Contains(got, want) || strings.Contains(got, "status:ok") != (key < "c") {
			t.Errorf("%s is %s, want %s", key, got, want)
		}
	}
}

func TestClearAndUpdate(t *testing.T) {
	t.Parallel()
	r := start(t).run(`%%
fmt.Println("one")
display.Clear()
display.Update("frame", 2)
display.Update("frame", 3)
display.Clear()`)
	const want = "busy execute_input stream clear_output display_data update_display_data " +
		"clear_output clear_output idle"
	if got := outline(r.published); got != want {
		t.Fatalf("published %q, want %q", got, want)
	}
	if r.published[3].content["wait"] != true || r.published[7].content["wait"] != false {
		t.Errorf("a clear must wait for more output, unless none comes: %v", r.published)
	}
}

func TestServersVariables(t *testing.T) {
	t.Parallel()
	k := start(t, underServer)
	k.expect("!echo $GONB_JUPYTER_KERNEL_ID $GONB_JUPYTER_ROOT", "abc "+k.cmd.Dir+"\n")
}
