// Package browser drives a real headless Chromium for tests. A page fails its
// test on a console error, an uncaught exception or a request to the network.
package browser

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/launcher"
	"github.com/go-rod/rod/lib/utils"

	"gridbook/internal/dev/testenv"
)

// A Browser is a running Chromium with an empty profile.
type Browser struct{ *rod.Browser }

// Start launches the Chromium on PATH, and ends it with the test. It resolves
// no name but loopback's. Subtests can share it, each with pages of its own.
func Start(t testing.TB) *Browser {
	t.Helper()
	// The shell is Chromium without its toolbars and menus, which take a third of a test's time.
	bin := testenv.Tool(t, "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
	l := launcher.New().Bin(bin).Leakless(false).Headless(true).NoSandbox(os.Geteuid() == 0).
		Set("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost")
	l.Set("disable-gpu").Set("disable-quic").Set("no-first-run").Set("no-proxy-server").
		Set("disable-background-networking").Set("disable-component-update").Set("disable-sync")
	// Tabs in one process share the machine code of WebAssembly that an open one has optimised.
	l.Set("process-per-site")
	if _, benchmark := t.(*testing.B); !benchmark {
		// A test ends before most optimising has paid for itself.
		l.Set("js-flags", "--wasm-tiering-budget=100000000")
	}
	control, err := l.Launch()
	if err != nil {
		t.Fatalf("starting %s: %v", bin, err)
	}
	b := rod.New().ControlURL(control).NoDefaultDevice().Sleeper(patiently)
	err = b.Connect()
	t.Cleanup(func() {
		if err != nil || b.Timeout(patience).Close() != nil {
			l.Kill()
		}
		l.Cleanup()
	})
	if err != nil {
		t.Fatalf("connecting to %s: %v", bin, err)
	}
	return &Browser{b}
}

// Open loads an address, or the path of a file, in a new page.
func (b *Browser) Open(t testing.TB, address string) *Page {
	t.Helper()
	p := b.NewPage(t)
	p.Go(address)
	return p
}

// FileURL returns the file:// address of an absolute path.
func FileURL(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

// PeakMemory returns the most megabytes that a tab's process, with its workers, has had
// resident. It is 0 on systems other than Linux.
func (b *Browser) PeakMemory(t testing.TB) (peak float64) {
	info, err := proto.SystemInfoGetProcessInfo{}.Call(b)
	testenv.Must(t, err)
	for _, process := range info.ProcessInfo {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", process.ID))
		if m := regexp.MustCompile(`VmHWM:\s*(\d+) kB`).FindSubmatch(status); m != nil && process.Type == "renderer" {
			kB, _ := strconv.ParseFloat(string(m[1]), 64)
			peak = max(peak, kB/1024)
		}
	}
	return peak
}

// patiently waits between rod's tries, and gives up: by itself, rod waits for an element for ever.
func patiently() utils.Sleeper {
	const pause = 100 * time.Millisecond
	return utils.EachSleepers(utils.CountSleeper(int(2*patience/pause)), utils.BackoffSleeper(pause, pause, nil))
}
