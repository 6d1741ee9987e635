package browser

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/proto"

	"gridbook/internal/dev/testenv"
)

// patience is how long a page may take over one thing, on a busy machine.
const patience = 90 * time.Second

// A Page is a tab. Its own methods fail the test rather than return an error.
type Page struct {
	*rod.Page
	t testing.TB

	mu      sync.Mutex
	faults  []string
	allowed []string
}

// NewPage opens an empty tab of 1100×800, and closes it with the test.
func (b *Browser) NewPage(t testing.TB) *Page {
	t.Helper()
	tab, err := b.Page(proto.TargetCreateTarget{})
	if err != nil {
		t.Fatal(err)
	}
	p := &Page{Page: tab, t: t}
	ctx, stop := context.WithCancel(context.Background())
	watch := tab.Context(ctx).EachEvent(p.onConsole, p.onException, p.onLog, p.onRequest)
	done := make(chan struct{})
	go func() { watch(); close(done) }()
	t.Cleanup(func() {
		_ = tab.Timeout(5 * time.Second).Close() // A page that asks before it is left ends with the browser.
		stop()
		<-done
		for _, fault := range p.faults {
			if !slices.ContainsFunc(p.allowed, func(s string) bool { return strings.Contains(fault, s) }) {
				t.Errorf("in the browser: %s", fault)
			}
		}
	})
	p.Resize(1100, 800)
	return p
}

// Allow excuses the faults whose text contains one of the given strings. A
// fault opens with "console error: ", "exception: " or "network request: ".
func (p *Page) Allow(texts ...string) { p.allowed = append(p.allowed, texts...) }

func (p *Page) fault(kind, text string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.faults = append(p.faults, fmt.Sprintf("%s: %.1000s", kind, text))
}

func (p *Page) onConsole(e *proto.RuntimeConsoleAPICalled) {
	if e.Type != proto.RuntimeConsoleAPICalledTypeError {
		return
	}
	var words []string
	for _, arg := range e.Args {
		if arg.Description != "" {
			words = append(words, arg.Description)
		} else {
			words = append(words, arg.Value.String())
		}
	}
	p.fault("console error", strings.Join(words, " "))
}

func (p *Page) onException(e *proto.RuntimeExceptionThrown) {
	text := e.ExceptionDetails.Text
	if thrown := e.ExceptionDetails.Exception; thrown != nil {
		text += " " + thrown.Description
	}
	p.fault("exception", text)
}

func (p *Page) onLog(e *proto.LogEntryAdded) {
	if e.Entry.Level == proto.LogLogEntryLevelError {
		p.fault("console error", e.Entry.Text+" "+e.Entry.URL)
	}
}

// onRequest lets only a page that came from loopback ask loopback for more.
func (p *Page) onRequest(e *proto.NetworkRequestWillBeSent) {
	if !strings.HasPrefix(e.Request.URL, "http") {
		return
	}
	u, err := url.Parse(e.Request.URL)
	local := err == nil && (u.Hostname() == "127.0.0.1" || u.Hostname() == "localhost")
	if !local || strings.HasPrefix(e.DocumentURL, "file:") {
		p.fault("network request", e.Request.URL)
	}
}

func (p *Page) check(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

// Go loads an address, or the absolute path of a file.
func (p *Page) Go(address string) {
	p.t.Helper()
	if filepath.IsAbs(address) {
		address = FileURL(address)
	}
	p.check(p.Timeout(patience).Navigate(address))
	p.check(p.Timeout(patience).WaitLoad())
}

// Resize sets the size of the window, in CSS pixels.
func (p *Page) Resize(width, height int) {
	p.t.Helper()
	p.check(p.SetViewport(&proto.EmulationSetDeviceMetricsOverride{Width: width, Height: height, DeviceScaleFactor: 1}))
}

// SetDark sets whether the system prefers a dark colour scheme.
func (p *Page) SetDark(dark bool) {
	p.t.Helper()
	scheme := &proto.EmulationMediaFeature{Name: "prefers-color-scheme", Value: "light"}
	if dark {
		scheme.Value = "dark"
	}
	p.check(proto.EmulationSetEmulatedMedia{Features: []*proto.EmulationMediaFeature{scheme}}.Call(p))
}

// Run calls a JavaScript function, such as `(a) => a + 1`, and awaits it. It
// returns a string result as it is, and any other as JSON.
func (p *Page) Run(js string, args ...any) string {
	p.t.Helper()
	result, err := p.Timeout(patience).Eval(js, args...)
	p.check(err)
	if result.Type == proto.RuntimeRemoteObjectTypeString {
		return result.Value.Str()
	}
	return result.Value.JSON("", "")
}

// Until waits for a JavaScript function to return a truthy value, and returns that
// as a string. A call that fails is tried again: the page may be loading, or leaving.
func (p *Page) Until(js string, args ...any) string {
	p.t.Helper()
	poll := "async (...args) => { const v = await (" + js + ")(...args); return v ? String(v) : null }"
	for deadline := time.Now().Add(patience); ; time.Sleep(20 * time.Millisecond) {
		result, err := p.Timeout(patience).Eval(poll, args...)
		if err == nil && result.Type == proto.RuntimeRemoteObjectTypeString {
			return result.Value.Str()
		}
		if time.Now().After(deadline) {
			p.t.Fatalf("waited %v for %s, given %.200q; the last error was %v", patience, js, fmt.Sprint(args...), err)
		}
	}
}

// Drawn waits until the page's figures are drawn, and returns how many there
// are. Those inside an explorer only stand in for it, and do not count.
func (p *Page) Drawn() int {
	p.t.Helper()
	const all = `[...document.querySelectorAll("gridbook-figure")].filter(f => !f.closest("gridbook-explorer"))`
	p.Until(`() => ` + all + `.every(f => f.dataset.state)`)
	if failed := p.Run(`() => ` + all + `.find(f => f.dataset.state !== "drawn")?.innerText ?? ""`); failed != "" {
		p.t.Fatalf("a figure is not drawn: %.300s", failed)
	}
	return p.MustEval(`() => ` + all + `.length`).Int()
}

// Axe fails the test for each serious or critical violation that axe-core
// finds in the page.
func (p *Page) Axe() {
	p.t.Helper()
	if p.Run(`() => typeof axe`) == "undefined" {
		source, err := os.ReadFile(filepath.Join(testenv.Assets(p.t), "axe.min.js"))
		p.check(err)
		p.Run(`(source) => { (0, eval)(source) }`, string(source))
	}
	found := p.Run(`async () => (await axe.run({resultTypes: ["violations"]})).violations
		.filter(v => ["serious", "critical"].includes(v.impact))
		.map(v => v.id + " at " + v.nodes[0].target + ": " + v.nodes[0].failureSummary).join("\n")`)
	if found != "" {
		p.t.Errorf("axe-core:\n%s", found)
	}
}

// SaveScreenshot writes a PNG of the whole page.
func (p *Page) SaveScreenshot(path string) {
	p.t.Helper()
	metrics, err := proto.PageGetLayoutMetrics{}.Call(p)
	p.check(err)
	size := metrics.CSSContentSize
	width := max(size.Width, p.MustEval(`() => innerWidth`).Num())
	shot, err := proto.PageCaptureScreenshot{
		CaptureBeyondViewport: true,
		Clip:                  &proto.PageViewport{Width: width, Height: size.Height, Scale: 1},
	}.Call(p)
	p.check(err)
	p.check(os.WriteFile(path, shot.Data, 0o644))
}
