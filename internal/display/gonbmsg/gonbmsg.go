// Package gonbmsg is what all who serve gonbui's pipe have in common: the kernel, a live page,
// and the relay to GoNB.
package gonbmsg

import (
	"encoding/gob"
	"errors"
	"strings"
	"sync"

	"github.com/janpfeifer/gonb/gonbui/protocol"
)

// RegisterJSON lets gob decode the objects and lists of JSON, which GoNB's kernel takes too.
var RegisterJSON = sync.OnceFunc(func() {
	gob.Register(map[string]any{})
	gob.Register([]any{})
})

// Acknowledgement returns the reply to a sync.
func Acknowledgement(request protocol.CommValue) protocol.CommValue {
	return protocol.CommValue{Address: protocol.GonbuiSyncAckAddress, Value: request.Value}
}

// ErrNoWidgets is the error of a program that was stopped for using a widget outside
// JupyterLab. Left alone, it would wait for ever for the browser to answer.
var ErrNoWidgets = errors.New("GoNB's widgets work only in JupyterLab")

// IsDOMScript reports whether a message is one by which package dom changes the page. That
// shows a script and at once erases it, which needs a page that draws each display as it comes.
func IsDOMScript(message protocol.DisplayData) bool {
	return strings.HasPrefix(message.DisplayID, "gonb_transient_js_")
}

// NoDOM is the notice that stands for such messages where there is no such page.
const NoDOM = "[GoNB's package dom works only in JupyterLab, so its changes are not shown.]"
