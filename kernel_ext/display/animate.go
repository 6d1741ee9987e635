package display

import (
	"fmt"
	"image"
	"os"
	"sync"
	"time"

	"gridbook/internal/display/pipe"
)

// Clear takes away all that the cell has shown and printed, but for its controls.
// The old output stays in sight until the next comes, so an animation does not
// flicker; a saved notebook and an exported page keep its last frame.
// GoNB cannot clear a cell, and there Clear does nothing: use [Update].
func Clear() {
	if pipe.Available() && !pipe.OnGoNB() {
		if err := pipe.Show(pipe.Display{Clear: true}); err != nil {
			warn(err)
		}
	}
}

// Update shows a figure, an image, or any other value as text, in place of the
// one that this cell last showed under the same name.
func Update(name string, value any) {
	to := place(run() + name)
	if c, ok := value.(Figure); ok {
		to.chart(c)
	} else if picture, ok := value.(image.Image); ok && drawingOf(value) != nil {
		to.image(picture)
	} else {
		to.send("text/plain", fmt.Sprint(value), fmt.Sprint(value))
	}
}

// run keeps the names of two runs apart, since Jupyter's display IDs belong to a notebook.
var run = sync.OnceValue(func() string { return fmt.Sprint(os.Getpid(), "-", time.Now().UnixNano(), "-") })
