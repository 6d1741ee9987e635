package output

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestCrashReportOutlastsASlowDeath(t *testing.T) {
	const report = "fatal error: stack overflow\n\ngoroutine 1 [running]:\nmain.f()\n"
	for _, c := range []struct {
		name, text             string
		alive                  time.Duration
		wantStderr, wantReport string
	}{
		{"slow death", "runtime: goroutine stack exceeds 1000-byte limit\n" + report, 10 * time.Second, "", report},
		{"words of a program", "panic: keep calm\n", 3 * time.Second, "panic: keep calm\n", ""},
		{"a program that lives on", report, time.Minute, report, ""},
	} {
		synctest.Test(t, func(t *testing.T) {
			passed := make(chan string, 8)
			f := &crashFilter{pass: func(text string) { passed <- text }}
			f.write(c.text)
			time.Sleep(c.alive)
			stderr := ""
			for len(passed) > 0 {
				stderr += <-passed
			}
			if got := f.finish(true); stderr != c.wantStderr || got != c.wantReport {
				t.Errorf("%s: stderr is %q and the report %q, want %q and %q", c.name, stderr, got, c.wantStderr,
					c.wantReport)
			}
		})
	}
}
