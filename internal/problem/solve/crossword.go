package solve

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"gridbook/internal/text"
	"gridbook/solvers/crossword"
)

// Crossword prints each case's filled grid and an empty line. A case that has
// no answer, or runs out of time, is printed unfilled, so that the later ones
// keep their places.
func Crossword(ctx context.Context, job Job) error {
	var outcome error
	r := crossword.NewReader(job.Name, job.In)
	for number := 1; ; number++ {
		p, err := r.Next()
		if errors.Is(err, io.EOF) {
			return outcome
		} else if err != nil {
			return err
		}
		if job.FoldAccents {
			p = p.FoldAccents()
		}
		note := func(format string, args ...any) {
			job.Notef(r.Line(), "case %d: %s", number, fmt.Sprintf(format, args...))
		}
		for _, remark := range p.Notes() {
			note("%s", remark)
		}
		job.Progressf("case %d: searching", number)
		fill, failure := solveCrossword(ctx, p, job.Options)
		if err := ctx.Err(); err != nil {
			return err
		}
		if _, err := io.WriteString(job.Out, crosswordText(fill, job.Spaced)); err != nil {
			return err
		}
		if cells := p.Isolated(); len(cells) > 0 {
			note("warning: %s in no slot, printed as \".\": %s", text.Count(len(cells), "open cell"),
				strings.Join(text.FirstFew(cells, 5), "; "))
		}
		if fill.Complete() && len(p.Words()) > len(fill.Words()) {
			unused := fill.Unused()
			note("%s: %s", text.Count(len(unused), "unused word"), strings.Join(text.FirstFew(unused, 1000), " "))
		}
		if errors.Is(failure, crossword.ErrNoAnswer) && needsFolding(ctx, p) {
			failure = fmt.Errorf("%w; --fold-accents finds one, as it lets ș cross ş, or é cross e", failure)
		}
		if failure != nil {
			note("%v", failure)
			outcome = ErrUnanswered
		}
	}
}

// solveCrossword returns the grid to print, and why the case fails if it does.
func solveCrossword(ctx context.Context, p *crossword.Puzzle, opts Options) (crossword.Fill, error) {
	if opts.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, opts.Timeout)
		defer cancel()
	}
	timedOut := func(unknown string) error {
		return fmt.Errorf("time ran out after %v, so it is not known whether %s; raise --timeout to search longer",
			opts.Timeout, unknown)
	}
	if !opts.CheckUnique || p.Shortage() != "" {
		fill, err := crossword.SolveContext(ctx, p)
		if errors.Is(err, context.DeadlineExceeded) {
			err = timedOut("there is an answer")
		}
		return fill, err
	}
	switch verdict, fills, _ := crossword.Classify(ctx, p); {
	case verdict == crossword.None:
		return p.Empty(), crossword.ErrNoAnswer
	case verdict == crossword.One:
		return fills[0], nil
	case verdict == crossword.Several:
		return fills[0], anotherAnswer(fills[0], fills[1])
	case len(fills) > 0:
		return fills[0], timedOut("this is the only answer")
	}
	return p.Empty(), timedOut("there is an answer")
}

// needsFolding reports whether a short search finds an answer once accents are ignored.
func needsFolding(ctx context.Context, p *crossword.Puzzle) bool {
	isASCII := func(s string) bool { return utf8.RuneCountInString(s) == len(s) }
	if p.FoldsAccents() || isASCII(strings.Join(slices.Concat(p.Words(), p.Grid()), "")) {
		return false
	}
	const steps = 1_000_000_000
	_, _, err := crossword.SolveWithin(ctx, p.FoldAccents(), steps)
	return err == nil
}

// anotherAnswer names a slot in which two answers differ.
func anotherAnswer(printed, other crossword.Fill) error {
	for _, s := range printed.Puzzle().Slots() {
		if !strings.EqualFold(printed.Word(s), other.Word(s)) {
			return fmt.Errorf("the answer is not unique: there is another, with %s for %s in %v (%v)",
				text.Quote(other.Word(s)), text.Quote(printed.Word(s)), s, s.Start)
		}
	}
	return errors.New("the answer is not unique: there is another")
}

func crosswordText(fill crossword.Fill, spaced bool) string {
	rows := fill.Grid()
	if spaced {
		for i, row := range rows {
			rows[i] = strings.Join(fill.Puzzle().Letters(row), " ")
		}
	}
	return strings.Join(rows, "\n") + "\n\n"
}
