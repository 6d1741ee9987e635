// Package explorer is the mind of the board editors and step players. The
// browser holds a [State] that it treats as opaque, and sends it with an
// [Action]; a [Session] answers with the next State and a [View] to draw.
//
// A Session knows what all explorers share: modes, stepping, predicting, links
// and the toolbar. The rules of a puzzle come from its [Model]. Nothing here
// touches a browser, so all of it is tested in plain Go.
package explorer

import "context"

// A Model is one problem's explorer.
//
// It needs one preset and [ModeStep]. Every [View] has a Hint and a Status. Its first
// pane is the board, which takes clicks only if it sets Input, and is drawn again only
// when its Figure or the board changes: show steps as marks. Under [State.Predict] it
// hides the answer. Under [State.Asking] it sets a Question, and Act judges the reply
// with [State.Mark]. A model that is only the editor of a control needs no steps and no Status.
type Model interface {
	// Info describes the explorer.
	Info() Info
	// Read returns the boards in a text as a user would write it: at least one.
	// Its errors are of type *text.Error.
	Read(text string) ([]Board, error)
}

// Info is the part of an explorer that no board changes.
type Info struct {
	Title   string
	Rules   string   // the problem, in a sentence or two
	Modes   []Option // the first is shown first; one of them is ModeStep
	Presets []Preset // the first is the board to open when none is given
	// Setup names the settings that give the user's moves their meaning. Undo
	// takes them back with the moves, and leaves all other settings alone.
	Setup []string
	// Typed names the settings that belong to one board, such as text which it could
	// take only in part: another board drops them, and Undo brings them back.
	Typed []string
}

// A Preset is a board worth looking at.
type Preset struct {
	Label string
	Text  func() string
}

// The modes that a Session and the package explore know by name.
const (
	ModeEdit = "edit" // change the board, and see its answer
	ModeStep = "step" // watch the algorithm, or predict it
	ModePlay = "play" // solve or play by hand
)

// A Board is a puzzle that has been read. It never changes, so it may keep what
// it has worked out: an edit is new text in [State.Board].
type Board interface {
	// Text returns the board as judge text, which Read reads back.
	Text() string
	// Code returns a notebook cell that shows the board.
	Code() string
	// Random returns the text of a random board of about this size.
	Random(seed int) string
	// Size returns the number of rows and columns.
	Size() (rows, cols int)
	// Describe names a cell and what it holds, for a screen reader. It must
	// not give away an answer that s hides.
	Describe(s State, c Cell) string
	// Steps returns the number of steps that the player has. s is in ModeStep.
	Steps(s State) int
	// Act changes s as the action asks. After an error s is thrown away.
	Act(s *State, a Action) error
	// View says what to show.
	View(s State) View
}

// A Searcher is a Board with results that may take long to find. Each is tried
// for a moment; if that is not enough, the browser runs it in a second worker,
// where it can be cancelled. The result arrives in [State.Found].
type Searcher interface {
	// Wants returns the searches whose results s shows: their names, and what
	// to say while each runs.
	Wants(s State) []Option
	// Search runs one search until ctx.Err reports an error; ctx.Done never
	// fires. It may call progress as often as it likes.
	Search(ctx context.Context, name string, progress func(string)) (result string, err error)
}

// An Annotated is a Board that may differ from the file that it was read from.
type Annotated interface {
	Notes() []string
}

// NotesOf returns how a board differs from its file.
func NotesOf(b Board) []string {
	if b, ok := b.(Annotated); ok {
		return b.Notes()
	}
	return nil
}

// A Caveat is a Board that may have something to say when its text is copied.
type Caveat interface {
	Caveat() string
}
