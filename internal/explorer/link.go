package explorer

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"strings"
)

// The versions of a link. Links are handed out to classes, so every version that
// was ever written must still be read. A link has the lowest that can hold it, so
// an older page opens all the links that it can show truly, and refuses the rest.
const (
	boardOnly = "1"
	withWork  = "2"
)

// A link is what a URL's fragment holds. docs/explorers.md gives the format.
type link struct {
	problem string
	state   State // only the fields that sameLink compares
}

// sameLink reports whether two states have the same link.
func sameLink(a, b State) bool {
	return a.Board == b.Board && a.Mode == b.Mode && a.Predict == b.Predict &&
		a.Step == b.Step && maps.Equal(a.Settings, b.Settings) && slices.Equal(a.Moves, b.Moves)
}

// work is what the user has done on a link's board.
type work struct {
	Settings map[string]string `json:"settings,omitempty"`
	Step     int               `json:"step,omitempty"`
	Moves    [][2]int          `json:"moves,omitempty"` // row and column
}

// encodeWork returns the work of a state as JSON, or nil if there is none.
func encodeWork(s State) []byte {
	if len(s.Settings) == 0 && s.Step == 0 && len(s.Moves) == 0 {
		return nil
	}
	w := work{Settings: s.Settings, Step: s.Step}
	for _, c := range s.Moves {
		w.Moves = append(w.Moves, [2]int{c.Row, c.Col})
	}
	data, _ := json.Marshal(w) // strings and numbers always encode
	return data
}

func decodeWork(data []byte, s *State) error {
	var w work
	err := json.Unmarshal(data, &w)
	s.Settings, s.Step = w.Settings, w.Step
	for _, c := range w.Moves {
		s.Moves = append(s.Moves, Cell{c[0], c[1]})
	}
	return err
}

func checksum(work, board []byte) string {
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE(slices.Concat(work, board)))
}

// String returns the fragment, without its "#". The board comes last, so that a
// link that was cut short always fails its checksum.
func (l link) String() string {
	encode := base64.RawURLEncoding.EncodeToString
	work, board := encodeWork(l.state), []byte(l.state.Board)
	version, fields := boardOnly, ""
	if l.state.Mode != "" {
		fields += "&mode=" + l.state.Mode
	}
	if l.state.Predict {
		fields += "&predict=1"
	}
	if work != nil {
		version, fields = withWork, fields+"&work="+encode(work)
	}
	return "v=" + version + "&problem=" + l.problem + fields + "&sum=" + checksum(work, board) + "&board=" +
		encode(board)
}

var errDamaged = errors.New("the link is damaged: it was cut short or changed; ask for the whole link")

// parseLink reads a fragment. It ignores fields that it does not know.
func parseLink(fragment string) (link, error) {
	fields := map[string]string{}
	for field := range strings.SplitSeq(strings.TrimPrefix(fragment, "#"), "&") {
		name, value, _ := strings.Cut(field, "=")
		fields[name] = value
	}
	switch v := fields["v"]; v {
	case boardOnly:
		delete(fields, "work")
	case withWork:
	case "":
		return link{}, errors.New("the link is damaged: it has no version, expected it to start with #v=")
	default:
		return link{}, fmt.Errorf("the link has version %.20q, but this page reads up to version %s: "+
			"open it in a newer page", v, withWork)
	}
	work, workErr := base64.RawURLEncoding.DecodeString(fields["work"])
	board, boardErr := base64.RawURLEncoding.DecodeString(fields["board"])
	if workErr != nil || boardErr != nil || len(board) == 0 || checksum(work, board) != fields["sum"] {
		return link{}, errDamaged
	}
	l := link{fields["problem"], State{Board: string(board), Mode: fields["mode"], Predict: fields["predict"] == "1"}}
	if len(work) > 0 && decodeWork(work, &l.state) != nil {
		return link{}, errDamaged
	}
	return l, nil
}
