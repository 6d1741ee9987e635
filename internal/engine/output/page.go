package output

import "context"

// A Page is the browser's page that shows a notebook. GoNB's widgets exchange
// values with its scripts, each under an address.
type Page interface {
	// Connect returns once the page can be reached.
	Connect(ctx context.Context) error
	// Ping reports whether a page answers without much delay.
	Ping(ctx context.Context) bool
	Send(address string, value any)
	// Ask has the page send the value that it holds at an address.
	Ask(address string)
	// Listen passes all that the page sends, as decoded JSON, to receive. That
	// replaces the earlier listener, and must not block.
	Listen(receive func(address string, value any))
}
