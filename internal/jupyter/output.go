package jupyter

import (
	"crypto/rand"

	"gridbook/internal/display/panel"
	"gridbook/internal/engine"
)

// A cellOutput publishes what one cell shows.
type cellOutput struct {
	kernel  *Kernel
	request request
	count   int
	silent  bool

	clearing bool // the latest event was a clear, which waits for more output

	token  string // the display ID of the cell's panel of controls, if it may have one
	name   string // of the cell
	source string
	built  *engine.Built // its program
	panel  *driven       // all that follows the panel, once that is shown
}

func (o *cellOutput) publish(msgType string, content object) {
	if !o.silent {
		o.kernel.publish(o.request, msgType, content)
	}
}

// offerControls lets the cell's program show controls that move.
func (o *cellOutput) offerControls(cell *engine.Request) {
	o.token, o.name = o.kernel.config.Server.KernelID+"/"+rand.Text(), cell.Name
	cell.Env = append(cell.Env, panel.TokenVar+"="+o.token)
	o.source = cell.Source
	if values := o.kernel.kept.values(o.request.CellID, o.source); values != "" {
		cell.Env = append(cell.Env, panel.KeptVar+"="+values)
		o.keep(values) // under the ID and the source that the cell now has
	}
	cell.Built = func(built *engine.Built) { o.built = built }
}

// keep sets the values that the cell's controls have when it is run again.
func (o *cellOutput) keep(values string) { o.kernel.kept.set(o.request.CellID, o.source, values) }

func (o *cellOutput) add(event engine.Event) {
	display, _ := event.(engine.Display)
	isPanel := o.token != "" && display.ID == o.token
	if o.panel != nil && !isPanel {
		o.panel.addFirst(event)
		return
	}
	if isPanel {
		display.Update = o.panel != nil // also after a clear, which leaves the panel alone
		event = display
	}
	_, o.clearing = event.(engine.Clear)
	o.publish(message(event, o.count))
	if isPanel && o.panel == nil {
		o.panel = newDriven(o)
		o.kernel.panels.add(o.panel)
	}
}

// finish shows how the cell ended.
func (o *cellOutput) finish(err error) {
	switch {
	case o.panel != nil:
		o.panel.finishFirst(err)
	case err != nil:
		content := failureOf(err)
		delete(content, "status")
		o.publish("error", content)
	case o.clearing:
		o.publish("clear_output", object{"wait": false})
	}
}

// message returns the message that shows an event of the cell with that count.
func message(event engine.Event, count int) (msgType string, content object) {
	switch event := event.(type) {
	case engine.Stream:
		return "stream", object{"name": event.Name, "text": event.Text}
	case engine.Clear:
		return "clear_output", object{"wait": true} // so that an animation does not flicker
	}
	display := event.(engine.Display)
	content = object{"data": display.Data, "metadata": display.Metadata, "transient": object{}}
	if display.Metadata == nil {
		content["metadata"] = object{}
	}
	if display.ID != "" {
		content["transient"] = object{"display_id": display.ID}
	}
	switch {
	case display.Update:
		return "update_display_data", content
	case display.Result:
		content["execution_count"] = count
		return "execute_result", content
	}
	return "display_data", content
}
