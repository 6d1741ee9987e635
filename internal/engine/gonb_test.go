package engine_test

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/engine"
	"gridbook/internal/engine/native"
	"gridbook/internal/host/library"
)

const gonbui = library.GoNB + "/gonbui"

func TestGonbui(t *testing.T) {
	t.Parallel()
	testenv.ModuleGraph(t)
	n := open(t, native.Config{Env: []string{"TMPDIR=" + t.TempDir()}})

	o := n.send(t.Context(), engine.Request{
		Source: `%%
fmt.Println("text")
gonbui.DisplayPng([]byte{1, 2, 3})
gonbui.UpdateHTML("count", "1")
gonbui.UpdateHTML("count", "2")
gonbui.SendData(&protocol.DisplayData{Data: map[protocol.MIMEType]any{"application/json": "[1]"}})
gonbui.DisplayHTML(strings.Repeat("x", 21<<20))
gonbui.Sync()
gonbui.RequestInput("name?", true)
var name string
fmt.Scan(&name)
gonbui.DisplayMarkdown(name)`,
		Input: func(_ context.Context, prompt string, password bool) (string, error) {
			return fmt.Sprint(prompt, password), nil
		},
	})
	want := `text
display: {"image/png":"AQID"}
display count: {"text/html":"1"}
update count: {"text/html":"2"}
display: {"application/json":[1]}
stderr: [A display of 21 MB was left out: the most is 20 MB.]
display: {"text/markdown":"name?true"}
`
	if o.String() != want {
		t.Errorf("got\n%s\nwant\n%s", o, want)
	}

	var mixed strings.Builder
	for i := range 200 {
		fmt.Fprintf(&mixed, "display: {\"text/html\":\"%d\"}\ndisplay: {\"text/html\":\"b\",\"text/plain\":\"b\"}\n", i)
	}
	n.want("%%\nfor i := range 200 { gonbui.DisplayHTML(fmt.Sprint(i)); display.HTML(`b`) }", mixed.String())

	n.fail("widgets.Button(`Go`).Done()", engine.Unsupported, "widgets work only in JupyterLab")
	n.want("%%\ndom.Append(`a`, `b`)\ndom.Remove(`a`)",
		"stderr: [GoNB's package dom works only in JupyterLab, so its changes are not shown.]\n")
	n.fail("%widgets", engine.Unsupported, "widgets work only in JupyterLab")
	n.want("func half[T constraints.Integer](n T) T { return n / 2 }", "")
	const cached = "%%%%\nfmt.Println(cache.Cache(`n`, func() int { return %d }))"
	n.want(fmt.Sprintf(cached, 1), "1\n")
	n.want(fmt.Sprintf(cached, 2), "1\n")
}

func TestOnlyCellsThatUseGonbuiLinkIt(t *testing.T) {
	t.Parallel()
	testenv.ModuleGraph(t)
	n := open(t, native.Config{})
	n.want("import \""+gonbui+"\"\nfunc show() { gonbui.DisplayHTML(`a`) }", "")
	var imports []string
	built := func(b *engine.Built) { imports = b.Program.Imports }
	o := n.send(t.Context(), engine.Request{Source: "display.HTML(`b`)", Built: built})
	list := exec.Command("go", append([]string{"list", "-deps"}, imports...)...)
	list.Dir = testenv.Root()
	linked, err := list.Output()
	if o.err != nil || err != nil || slices.Contains(strings.Fields(string(linked)), gonbui) {
		t.Errorf("%v, %v; linked:\n%s", o, err, linked)
	}
}

func TestOwnPackagesAndVersionsComeBeforeTheLibrarysGoNB(t *testing.T) {
	t.Parallel()
	p := proxy(t.TempDir())
	p.publish(t, library.GoNB, "v0.0.1", map[string]string{"gonbui/old.go": "package gonbui\n\nconst Old = true\n"})
	dir := t.TempDir()
	write(t, filepath.Join(dir, "go.mod"), "module example.com/mine\n\ngo 1.24\n")
	write(t, filepath.Join(dir, "cache", "cache.go"), "package cache\n\nfunc New() string { return `mine` }\n")
	n := open(t, native.Config{Dir: dir, Env: p.env(t)})

	n.want("println(cache.New())", "stderr: mine\n")
	n.run("!*go get " + library.GoNB + "@v0.0.1")
	n.want("println(gonbui.Old)", "stderr: true\n")
	n.fail("%reset go.mod\nprintln(gonbui.Old)", engine.CompileError, "undefined: gonbui.Old")
}
