package explorer

// The messages between the browser and a Session. web/explorer/protocol.d.ts has the other side.

// A Request is one message from the browser.
type Request struct {
	State  State    `json:"state"`
	Action Action   `json:"action"`
	Have   []string `json:"have"` // the figures that are drawn already
}

// A Response answers a Request. It has an Error, or a Copy, or all the rest.
type Response struct {
	Error string `json:"error,omitempty"` // the browser keeps the state that it had
	Copy  *Copy  `json:"copy,omitempty"`

	State *State  `json:"state,omitempty"`
	View  *View   `json:"view,omitempty"`
	Frame *Chrome `json:"frame,omitempty"`
}

// A Copy is text that was asked for.
type Copy struct {
	Text   string `json:"text"`
	Caveat string `json:"caveat,omitempty"`
}

// Chrome is what the browser needs for the parts that all explorers share.
type Chrome struct {
	Title   string   `json:"title"`
	Modes   []Option `json:"modes"`
	Presets []string `json:"presets"`
	Cases   []string `json:"cases,omitempty"` // set if a text with several was just read
	Steps   int      `json:"steps"`
	Cursor  string   `json:"cursor"`           // the cell under the cursor, in words
	Link    string   `json:"link,omitempty"`   // set if it may have changed
	Search  *Option  `json:"search,omitempty"` // a search to run in the background
}
