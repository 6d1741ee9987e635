// Package steps shows any algorithm step by step.
//
// A cell records steps, each a figure and a sentence, and shows them in a
// player: forward, back, play, scrub and full screen. A step can have a question
// before it. On paper, and wherever scripts do not run, a few stills stand in
// for the player.
//
//	film := steps.New()
//	for … {
//		film.Addf(charts.Heatmap("Distances", dist), "Visit %v.", cell)
//	}
//	film.Show()
//
// Only what changes from one step to the next is stored. A player holds at most
// 5,000 steps, 4 MB of changes and 200 MB of whole figures. Past any of these it
// keeps the first steps and the last, and says what it left out.
package steps

import (
	"fmt"
	"os"
	"reflect"
	"slices"
	"sync"

	"gridbook/internal/display/markup"
	"gridbook/kernel_ext/display"
)

// A Recording is the steps so far. Its zero value is ready, and it is safe for
// concurrent use. A nil *Recording records and shows nothing, so one function
// can run both with and without one.
type Recording struct {
	shower //nolint:unused // Its method belongs to an interface of another package.

	mu       sync.Mutex
	count    int            // of the steps added, whether kept or not
	last     step           // the latest of them
	figure   display.Figure // its figure, or the one before if it has none
	question *question      // for the next step
	timeline timeline
	stills   stills
}

// shower lets a recording end a cell.
type shower = markup.Shown //nolint:unused // See its field.

var _ markup.Shower = (*Recording)(nil)

// New returns an empty recording.
func New() *Recording { return new(Recording) }

// Add records a step: a figure as it is now, and a sentence that says what has
// just happened. The sentence is plain text. With a nil figure, the figure of
// the step before stays.
func (r *Recording) Add(figure display.Figure, sentence string) {
	if r == nil {
		return
	}
	if v := reflect.ValueOf(figure); v.Kind() == reflect.Pointer && v.IsNil() {
		figure = nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.count++
	r.last, r.question = step{Say: sentence, Ask: r.question}, nil
	if figure != nil {
		r.figure = figure
	}
	if r.timeline.full() == "" {
		r.timeline.add(r.count, r.last, figure)
		r.stills.consider(r.count, r.still)
	}
}

// Addf is [Recording.Add] with a sentence made as by [fmt.Sprintf].
func (r *Recording) Addf(figure display.Figure, format string, args ...any) {
	if r != nil {
		r.Add(figure, fmt.Sprintf(format, args...))
	}
}

// Ask puts a question before the next step, while the one before it is in view.
// With wrong answers, the reader chooses among all, in sorted order. With none,
// the reader types; case, spaces, commas and brackets then make no difference.
// Answers are written as by [fmt.Sprint]. They are in the page, so a question is
// for practice and not for marks.
func (r *Recording) Ask(prompt string, answer any, wrong ...any) {
	if r == nil {
		return
	}
	q := &question{Prompt: prompt, Answer: fmt.Sprint(answer)}
	for _, w := range wrong {
		if text := fmt.Sprint(w); text != q.Answer && !slices.Contains(q.Wrong, text) {
			q.Wrong = append(q.Wrong, text)
		}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.question = q
}

// Still chooses the step just added for printing. Up to 12 can be chosen. If
// none is, the first step is printed, one near the middle, and the last.
func (r *Recording) Still() {
	if r == nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.count > 0 {
		r.stills.choose(r.count, r.still)
	}
}

// Show shows the player. Outside a notebook it prints the stills as text. Call
// it with defer to see the steps that led up to a panic.
func (r *Recording) Show() {
	if r == nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.count == 0 {
		warn("there is nothing to show: no step was added")
		return
	}
	if r.question != nil {
		warn(fmt.Sprintf("no step follows the question %q, so it is not asked", r.question.Prompt))
	}
	r.send()
}

func warn(cause any) { fmt.Fprintln(os.Stderr, "steps:", cause) }
