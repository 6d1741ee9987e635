package explorer

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"gridbook/internal/text"
	"gridbook/internal/text/scan"
)

// mostCases is how many of a file's cases are offered.
const mostCases = 100

// Read reads the boards of a text, which came from the named file if any.
func Read(model Model, name, source string) ([]Board, error) {
	boards, err := model.Read(source)
	if input := new(text.Error); errors.As(err, &input) {
		input.File = name
	}
	return boards, err
}

// Cases returns the texts of the boards to choose among, or nil if there is only one.
func Cases(boards []Board) []string {
	if len(boards) < 2 {
		return nil
	}
	var texts []string
	for _, b := range boards[:min(len(boards), mostCases)] {
		texts = append(texts, b.Text())
	}
	return texts
}

// TooLarge returns the error for a board that its solver reads, but that is too
// large to draw and edit. The error is on the line of the text's first number.
func TooLarge(source, format string, args ...any) error {
	r := scan.NewReader("", strings.NewReader(source))
	line := 1
	if _, err := r.Header(""); err == nil {
		line = r.Line()
	}
	const advice = " in an explorer; `gridbook solve` takes larger ones"
	return &text.Error{Line: line, Msg: fmt.Sprintf(format, args...) + advice}
}

// GoString returns a text as a Go literal, on lines of its own where it can.
func GoString(s string) string {
	// A notebook reads a line that starts with % or ! as a command.
	if strings.ContainsAny(s, "`%!\ufeff") {
		return strconv.Quote(s)
	}
	return "`\n" + s + "`"
}

// Fixed returns a preset's Text for a board that is written out.
func Fixed(text string) func() string { return func() string { return text } }

// AskToStep is the question for a step that no rule predicts.
func AskToStep(why string) *Question { return &Question{Prompt: why + " Press Next."} }
