package wire

import (
	"bytes"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"hash"
	"slices"
	"time"
)

// Version is the version of Jupyter's protocol that messages claim.
const Version = "5.3"

const delimiter = "<IDS|MSG>"

var hashes = map[string]func() hash.Hash{"hmac-sha256": sha256.New, "hmac-sha512": sha512.New}

// A Header says what a message is and who sent it.
type Header struct {
	ID       string `json:"msg_id"`
	Type     string `json:"msg_type"`
	Session  string `json:"session"`
	Username string `json:"username"`
	Date     string `json:"date"`
	Version  string `json:"version"`
}

// A Message is a message that arrived with a good signature.
type Message struct {
	Header   Header
	Parent   Header
	Content  json.RawMessage
	Route    [][]byte // the identities that lead back to the sender
	verbatim []byte   // the header as sent, which an answer must repeat in full
	Editing
}

// Editing is what JupyterLab says of its notebook along with a cell to run.
type Editing struct {
	CellID       string   `json:"cellId"`
	DeletedCells []string `json:"deletedCells"` // since the last cell ended
}

// A Codec turns messages into signed frames and back, for one session.
type Codec struct {
	key     []byte
	hash    func() hash.Hash
	session string
}

// NewCodec returns a Codec for a new session with the connection's key.
func NewCodec(c Connection) *Codec {
	return &Codec{key: []byte(c.Key), hash: hashes[c.Scheme], session: rand.Text()}
}

// Encode returns the frames of a new message, from the delimiter on. parent is
// the request that it answers, or nil.
func (c *Codec) Encode(parent *Message, msgType string, content any) ([][]byte, error) {
	var body bytes.Buffer
	enc := json.NewEncoder(&body)
	enc.SetEscapeHTML(false) // most large messages are HTML, which it would swell
	if err := enc.Encode(content); err != nil {
		return nil, fmt.Errorf("encoding %s: %w", msgType, err)
	}
	header, err := json.Marshal(Header{
		ID: rand.Text(), Type: msgType, Session: c.session, Username: "kernel",
		Date: time.Now().UTC().Format("2006-01-02T15:04:05.000000Z"), Version: Version,
	})
	if err != nil {
		return nil, err
	}
	frames := [][]byte{[]byte(delimiter), nil, header, []byte("{}"), []byte("{}"), body.Bytes()}
	if parent != nil {
		frames[3] = parent.verbatim
	}
	frames[1] = c.sign(frames[2:])
	return frames, nil
}

// Decode checks the signature of a message and parses it.
func (c *Codec) Decode(frames [][]byte) (*Message, error) {
	at := slices.IndexFunc(frames, func(f []byte) bool { return string(f) == delimiter })
	if at < 0 || len(frames) < at+6 {
		return nil, errors.New("not a Jupyter message")
	}
	parts := frames[at+2 : at+6]
	if len(c.key) > 0 && !hmac.Equal(frames[at+1], c.sign(parts)) {
		return nil, errors.New("bad signature")
	}
	m := &Message{Route: frames[:at:at], Content: parts[3], verbatim: parts[0]}
	if err := errors.Join(json.Unmarshal(parts[0], &m.Header), json.Unmarshal(parts[1], &m.Parent)); err != nil {
		return nil, fmt.Errorf("bad header: %w", err)
	}
	_ = json.Unmarshal(parts[2], &m.Editing) // a client may put anything there
	return m, nil
}

func (c *Codec) sign(parts [][]byte) []byte {
	if len(c.key) == 0 {
		return nil
	}
	mac := hmac.New(c.hash, c.key)
	for _, part := range parts {
		mac.Write(part)
	}
	return hex.AppendEncode(nil, mac.Sum(nil))
}
