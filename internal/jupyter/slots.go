package jupyter

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"gridbook/internal/engine"
	"gridbook/internal/engine/output"
)

// Jupyter can replace a display in place, but no other output, and it can clear
// only a whole cell, controls and all. So all that follows a panel is shown as
// displays with IDs of their own, its slots. Text and errors become displays too.

// blank is what an unused slot holds.
var blank = engine.Display{Data: object{"text/html": ""}}

// maxSlotText is the size at which text goes on in a new slot, since a slot is
// sent whole each time that it grows.
const maxSlotText = 32 << 10

// A draft is what the slots should hold. The first is for the panel's state.
type draft struct {
	slots    []engine.Display
	lastText bool // the last slot holds text, which more text joins
}

func newDraft() *draft { return &draft{slots: []engine.Display{blank}} }

func (d *draft) add(event engine.Event) {
	switch event := event.(type) {
	case engine.Clear:
		d.slots, d.lastText = d.slots[:1], false
	case engine.Stream:
		if event.Name == output.Stderr {
			event.Text = red(event.Text)
		}
		d.addText(event.Text)
	case engine.Display:
		i := slices.IndexFunc(d.slots, func(old engine.Display) bool { return old.ID == event.ID })
		if event.Update && i >= 0 {
			d.slots[i] = event
		} else {
			d.slots, d.lastText = append(d.slots, event), false
		}
	}
}

func (d *draft) addText(text string) {
	if last := len(d.slots) - 1; d.lastText {
		d.slots, text = d.slots[:last], d.slots[last].Data["text/plain"].(string)+text
	}
	d.slots = append(d.slots, engine.Display{Data: object{"text/plain": text}})
	d.lastText = len(text) < maxSlotText
}

func (d *draft) addError(err error) {
	if err != nil {
		d.lastText = false
		d.addText(red(strings.Join(failureOf(err)["traceback"].([]string), "\n")))
	}
}

func red(text string) string { return "\x1b[31m" + text + "\x1b[0m" }

// slots is what a notebook shows after a panel.
type slots struct {
	prefix  string // of their IDs
	publish func(msgType string, content object)
	shown   []engine.Display
}

// show sends the slots that differ from the draft, and empties those left over.
func (s *slots) show(d *draft) {
	want := slices.Clone(d.slots)
	for len(want) < len(s.shown) {
		want = append(want, blank)
	}
	for i, display := range want {
		id := fmt.Sprint(s.prefix, "/", i)
		slot := engine.Display{Data: display.Data, Metadata: display.Metadata, ID: id, Update: i < len(s.shown)}
		switch {
		case !slot.Update:
			s.shown = append(s.shown, slot)
		case reflect.DeepEqual(slot.Data, s.shown[i].Data):
			continue
		}
		s.shown[i] = slot
		s.publish(message(slot, 0))
	}
}
