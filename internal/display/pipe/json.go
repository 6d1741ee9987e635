package pipe

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"
)

// A jsonDisplay keeps bytes apart from strings, since JSON writes both as text.
type jsonDisplay struct {
	Display
	Bytes map[string][]byte `json:"bytes,omitempty"`
}

// Encode returns a display as JSON.
func Encode(d Display) ([]byte, error) {
	message := jsonDisplay{Display: d, Bytes: map[string][]byte{}}
	message.Data = map[string]any{}
	for mime, value := range d.Data {
		if data, ok := value.([]byte); ok {
			message.Bytes[mime] = data
		} else {
			message.Data[mime] = value
		}
	}
	return json.Marshal(message)
}

// DecodeRaw returns the display that was given to [Encode], to be passed on.
func DecodeRaw(encoded []byte) (Display, error) {
	var message jsonDisplay
	if err := json.Unmarshal(encoded, &message); err != nil {
		return Display{}, fmt.Errorf("the program sent an unreadable display: %w", err)
	}
	if message.Data == nil {
		message.Data = map[string]any{}
	}
	for mime, data := range message.Bytes {
		message.Data[mime] = data
	}
	return message.Display, nil
}

// Decode reads what a wasip1 program sent. The display's Data is as a notebook
// stores it: see [ForNotebook].
func Decode(encoded []byte) (Display, error) {
	d, err := DecodeRaw(encoded)
	for mime, value := range d.Data {
		d.Data[mime] = ForNotebook(mime, value)
	}
	return d, err
}

// ForNotebook returns a display's value as a notebook stores it: text as valid
// UTF-8, JSON parsed, and other bytes in base 64.
func ForNotebook(mime string, value any) any {
	isJSON := mime == "application/json" || strings.HasSuffix(mime, "+json")
	isText := isJSON || strings.HasPrefix(mime, "text/") || strings.HasSuffix(mime, "+xml") ||
		mime == "application/javascript"
	var text string
	switch value := value.(type) {
	case string:
		text = value
	case []byte:
		if !isText {
			return base64.StdEncoding.EncodeToString(value)
		}
		text = string(value)
	default:
		return value
	}
	var parsed any
	if isJSON && json.Unmarshal([]byte(text), &parsed) == nil {
		return parsed
	}
	return strings.ToValidUTF8(text, "\ufffd")
}
