//go:build unix

package jupyter_test

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/go-zeromq/zmq4"

	"gridbook/internal/jupyter/wire"
)

const hello = "%%\nfmt.Println(\"hello\")"

func TestBusyAndIdleSurroundEveryRequest(t *testing.T) {
	k := start(t)
	for _, c := range []struct {
		on      *channel
		msgType string
		content any
		status  string // of the reply; empty if there must be none
		between string
	}{
		{k.shell, "kernel_info_request", object{}, "ok", ""},
		{k.shell, "never_heard_of_request", object{}, "", ""},
		{k.shell, "comm_info_request", object{}, "ok", ""},
		{k.shell, "comm_open", object{"comm_id": "1", "target_name": "widget"}, "", "comm_close "},
		{k.shell, "comm_msg", object{"comm_id": "1"}, "", ""},
		{k.shell, "is_complete_request", object{"code": "if x {"}, "incomplete", ""},
		{k.shell, "history_request", object{"hist_access_type": "tail"}, "ok", ""},
		{k.shell, "complete_request", object{"code": "x", "cursor_pos": 99}, "ok", ""},
		{k.shell, "inspect_request", object{"code": "x", "cursor_pos": -1}, "ok", ""},
		{k.shell, "execute_request", object{"code": 7}, "error", ""},
		{k.shell, "execute_request", object{"code": ""}, "ok", "execute_input "},
		{k.shell, "execute_request", object{"code": hello}, "ok", "execute_input stream "},
		{k.shell, "execute_request", object{"code": hello, "silent": true}, "ok", ""},
		{k.shell, "execute_request", object{"code": "%%\npanic(1)"}, "error", "execute_input error "},
		{k.control, "debug_request", object{}, "", ""},
		{k.control, "kernel_info_request", object{}, "ok", ""},
	} {
		id := c.on.send(c.msgType, c.content)
		if got, want := outline(k.published(id)), "busy "+c.between+"idle"; got != want {
			t.Errorf("%s %v: published %q, want %q", c.msgType, c.content, got, want)
		}
		if c.status != "" { // a reply that should not have come would be read here
			if reply := c.on.reply(id); reply.text("status") != c.status {
				t.Errorf("%s %v: got %v", c.msgType, c.content, reply.content)
			}
		}
	}
	if got := k.run("").reply.content["execution_count"]; got != 4.0 {
		t.Errorf("the fourth cell that is not silent has the count %v", got)
	}
}

func TestOutputIsWholeBeforeIdle(t *testing.T) {
	k := start(t)
	// Three-byte characters, in writes that cut through them.
	k.expect(`%%
text := []byte(strings.Repeat("日本語", 20000))
for chunk := range slices.Chunk(text, 4097) {
	os.Stdout.Write(chunk)
	time.Sleep(2 * time.Millisecond)
}`, strings.Repeat("日本語", 20000))
}

func TestDisplayAndUpdate(t *testing.T) {
	// GoNB's pipe, written by hand as any program may.
	r := start(t).run(`type Display struct {
	Data      map[string]any
	DisplayID string
}
%%
pipe, _ := os.OpenFile(os.Getenv("GONB_PIPE"), os.O_WRONLY, 0)
enc := gob.NewEncoder(pipe)
enc.Encode(Display{map[string]any{"text/html": "<b>1</b>"}, "count"})
enc.Encode(Display{map[string]any{"text/html": "<b>2</b>"}, "count"})`)
	if got := outline(r.published); got != "busy execute_input display_data update_display_data idle" {
		t.Fatalf("got %s: %v", got, r.reply.content)
	}
	first, update := r.published[2].content, r.published[3].content
	if id := fmt.Sprint(first["transient"]); !strings.Contains(id, "count") || id != fmt.Sprint(update["transient"]) {
		t.Errorf("%v does not update %v", update, first)
	}
	if got := fmt.Sprint(update["data"], update["metadata"]); got != "map[text/html:<b>2</b>] map[]" {
		t.Errorf("got %s", got)
	}
}

func TestControlAndHeartbeatAnswerWhileACellRuns(t *testing.T) {
	k := start(t)
	id := k.submit("%%\nfmt.Println(\"running\")\nfor {}")
	k.awaitOutput(id)

	heart := k.dial(k.connection.HBPort, zmq4.Req).zmtp
	check(t, heart.SendMsg(zmq4.NewMsgFromString([]string{"", "ping"})))
	if beat, err := heart.RecvMsg(); err != nil || string(beat.Bytes()) != "ping" {
		t.Errorf("the heartbeat is %v, %v", beat, err)
	}
	if info := k.control.ask("kernel_info_request", object{}); info.text("implementation") != "gridbook" {
		t.Errorf("got %v", info.content)
	}
	if reply := k.control.ask("shutdown_request", object{"restart": true}); reply.content["restart"] != true {
		t.Errorf("got %v", reply.content)
	}
	k.awaitEnd()
	if !k.cmd.ProcessState.Success() {
		t.Errorf("the kernel ended with %v", k.cmd.ProcessState)
	}
}

func TestInterruptWhileIdleIsHarmless(t *testing.T) {
	k := start(t)
	k.expect("const kept = 1", "")
	k.control.ask("interrupt_request", object{})
	check(t, k.cmd.Process.Signal(syscall.SIGINT))
	time.Sleep(200 * time.Millisecond) // nothing says when a signal has arrived
	k.expect("%%\nfmt.Print(kept)", "1")
}

func TestStopOnError(t *testing.T) {
	k := start(t)
	const failing = "!sleep 0.3\n%%\nundefined()"
	for _, c := range []struct {
		stop bool
		want string
	}{{true, "error aborted ok aborted"}, {false, "error ok ok ok"}} {
		ids := []string{
			k.shell.send("execute_request", object{"code": failing, "stop_on_error": c.stop}),
			k.submit(hello),
			k.shell.send("kernel_info_request", object{}),
			k.submit(hello),
		}
		var statuses []string
		for _, id := range ids {
			r := k.result(id)
			statuses = append(statuses, r.reply.text("status"))
			if r.reply.text("status") == "aborted" && outline(r.published) != "busy idle" {
				t.Errorf("an aborted cell published %s", outline(r.published))
			}
		}
		if got := strings.Join(statuses, " "); got != c.want {
			t.Errorf("with stop_on_error %v, got %s, want %s", c.stop, got, c.want)
		}
	}
	// A cell that is sent after the reply was not queued, however soon it comes.
	k.shell.reply(k.submit("func {"))
	k.expect(hello, "hello\n")
}

func TestCursorCountsCodePoints(t *testing.T) {
	k := start(t)
	const before = `fmt.Println("😀é", strings.`
	points := len([]rune(before))
	request := object{"code": before + `EqualF, "😀")`, "cursor_pos": points + len("EqualF")}
	got := k.shell.ask("complete_request", request).content
	offered := fmt.Sprint(got["matches"], got["cursor_start"], got["cursor_end"])
	if got, want := offered, fmt.Sprint([]string{"EqualFold"}, points, points+6); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	request = object{"code": before + `ToUpper("é"))`, "cursor_pos": points + 1}
	doc := fmt.Sprint(k.shell.ask("inspect_request", request).content["data"])
	if !strings.Contains(doc, "func strings.ToUpper") {
		t.Errorf("got %s", doc)
	}
}

func TestCompletionKnowsTheLibraryAndTheNotebook(t *testing.T) {
	k := start(t)
	complete := func(code, want string) {
		t.Helper()
		if got := fmt.Sprint(k.shell.ask("complete_request", object{"code": code}).content["matches"]); got != want {
			t.Errorf("%q: got %s, want %s", code, got, want)
		}
	}
	complete("joc.MustP", "[MustParse]")
	complete("display.Mark", "[Markdown]")
	complete("opts.Title{Subtitle", "[Subtitle SubtitleStyle]")
	k.expect("import j \"gridbook/solvers/joc\"\n\n"+
		"// start is where the token stands.\nvar start = j.Cell{Row: 1, Col: 1}", "")
	complete("%%\nfmt.Println(start.Ro", "[Row]")
	inspected := k.shell.ask("inspect_request", object{"code": "start"})
	if doc := fmt.Sprint(inspected.content["data"]); !strings.Contains(doc, "where the token stands") {
		t.Errorf("got %s", doc)
	}
	k.run("%rm start")
	complete("%%\nfmt.Println(start.Ro", "[]")
}

func TestInput(t *testing.T) {
	k := start(t)
	k.stdin.send("input_reply", object{"value": "nobody asked"})
	k.expect("", "")
	id := k.submit("%with_password\n!read word; echo \"got $word\"")
	if prompt := k.stdin.reply(id); prompt.kind != "input_request" || prompt.content["password"] != true {
		t.Fatalf("got %v", prompt)
	}
	k.stdin.send("input_reply", object{"value": "sésame"})
	k.result(id).expect(t, "got sésame\n")
}

func TestBadSignatureIsDropped(t *testing.T) {
	k := start(t)
	good, other := k.codec, k.connection
	other.Key = "wrong"
	k.codec = wire.NewCodec(other)
	k.submit("!touch ran")
	k.control.send("shutdown_request", object{})
	check(t, k.shell.zmtp.SendMsg(zmq4.NewMsgString("not a message")))
	k.codec = good
	k.expect("!ls", "")
}

func TestEmptyKeyOverTCP(t *testing.T) {
	start(t, func(k *kernel) {
		c := &k.connection
		c.Transport, c.IP, c.Key = "tcp", "127.0.0.1", ""
		for _, port := range []*int{&c.ShellPort, &c.ControlPort, &c.StdinPort, &c.IOPubPort, &c.HBPort} {
			l, err := net.Listen("tcp", "127.0.0.1:0")
			check(t, err)
			defer l.Close()
			*port = l.Addr().(*net.TCPAddr).Port
		}
	}).expect(hello, "hello\n")
}

func TestClientReconnectsWithTheSameIdentity(t *testing.T) {
	k := start(t)
	k.expect("const kept = 1", "")
	k.connectRequests() // and the old connections stay open
	k.expect("%%\nfmt.Print(kept)", "1")
}

func TestHastyClientLosesNoOutput(t *testing.T) {
	k := launch(t)
	k.connectRequests()
	id := k.submit("!echo first")
	time.Sleep(200 * time.Millisecond)
	k.subscribe()
	if got := outline(k.published(id)); got != "busy execute_input stream idle" {
		t.Errorf("got %s", got)
	}
}

func TestClientThatNeverSubscribesIsServed(t *testing.T) {
	k := launch(t)
	k.connectRequests()
	if reply := k.shell.ask("shutdown_request", object{}); reply.kind != "shutdown_reply" {
		t.Errorf("got %v", reply)
	}
	k.awaitEnd()
}

func TestRestartTakesOverTheSocketsOfAKilledKernel(t *testing.T) {
	old := start(t)
	old.expect("const gone = 1", "")
	check(t, old.cmd.Process.Kill())
	old.awaitEnd()
	k := start(t, func(k *kernel) { k.connection = old.connection })
	if got := k.run("%%\nfmt.Print(gone)").reply; !strings.Contains(got.text("evalue"), "undefined: gone") ||
		got.content["execution_count"] != 1.0 {
		t.Errorf("got %v", got.content)
	}
}

func TestKernelEndsWithItsParent(t *testing.T) {
	parent := exec.Command("sleep", "600")
	check(t, parent.Start())
	k := start(t, withEnv(fmt.Sprint("JPY_PARENT_PID=", parent.Process.Pid)))
	k.awaitOutput(k.submit("!echo running; sleep 600"))
	check(t, parent.Process.Kill())
	_ = parent.Wait()
	k.awaitEnd()
	if left, _ := os.ReadDir(k.temp); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

// BenchmarkRoundTrip times a request from a client that adds next to nothing.
// An empty cell costs what the kernel itself adds to every other.
func BenchmarkRoundTrip(b *testing.B) {
	k := start(b)
	k.expect(hello, "hello\n")
	for name, code := range map[string]string{"empty": "", "repeated": hello} {
		b.Run(name, func(b *testing.B) {
			var times []time.Duration
			for b.Loop() {
				began := time.Now()
				k.run(code)
				times = append(times, time.Since(began))
			}
			slices.Sort(times)
			b.ReportMetric(float64(times[len(times)/2].Microseconds()), "median-µs")
		})
	}
}
