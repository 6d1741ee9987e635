package cli

import (
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progressDelay is how long work goes on before its progress is shown.
const progressDelay = 300 * time.Millisecond

// A progress shows how far long work has come, on one line of standard error. It
// shows nothing if that is not a terminal, or if the work ends quickly. Any
// goroutine may call its methods.
type progress struct {
	mu          sync.Mutex
	label       string
	done, total int
	bar         *progressbar.ProgressBar // nil while nothing is shown
	timer       *time.Timer              // nil once stopped, and off a terminal
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// startProgress starts to show work of total steps, or a spinner if total is 0.
func startProgress(label string, total int) *progress {
	p := &progress{label: label, total: total}
	if isTerminal(os.Stderr) && os.Getenv("TERM") != "dumb" {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.timer = time.AfterFunc(progressDelay, p.draw)
	}
	return p
}

// set records what is being done, and how many steps are finished. It is cheap.
func (p *progress) set(label string, done int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.label, p.done = label, done
}

// print takes the bar off the terminal while write runs.
func (p *progress) print(write func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.erase()
	write()
}

// stop takes the bar off the terminal for good.
func (p *progress) stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.timer != nil {
		p.timer.Stop()
		p.timer = nil
	}
	p.erase()
}

func (p *progress) erase() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}

func (p *progress) draw() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.timer == nil {
		return
	}
	if p.bar == nil {
		p.bar = newBar(p.total)
	}
	// A line that wraps cannot be redrawn in place.
	label := []rune(p.label)
	if width, _, err := term.GetSize(int(os.Stderr.Fd())); err == nil && width > 0 {
		label = label[:min(len(label), max(width-45, 0))]
	}
	_ = p.bar.Set(p.done)
	p.bar.Describe(string(label))
	p.timer.Reset(100 * time.Millisecond)
}

func newBar(total int) *progressbar.ProgressBar {
	options := []progressbar.Option{
		progressbar.OptionSetWriter(os.Stderr),
		progressbar.OptionSetWidth(20),
		progressbar.OptionSetPredictTime(false),
		progressbar.OptionShowDescriptionAtLineEnd(),
		progressbar.OptionSetSpinnerChangeInterval(0),
		progressbar.OptionClearOnFinish(),
	}
	if total == 0 {
		return progressbar.NewOptions(-1, options...)
	}
	return progressbar.NewOptions(total, append(options, progressbar.OptionShowCount())...)
}
