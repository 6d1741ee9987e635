package cell

// A Help describes a command.
type Help struct {
	Name    string // "%env"
	Usage   string // "%env NAME VALUE"
	Summary string // one sentence of Markdown
}

// Commands describes the dialect's commands, in the order of the manual.
var Commands = []Help{
	{"%%", "%% [ARGS]", "Runs the rest of the cell as `main`, after `flag.Parse()`."},
	{"%main", "%main [ARGS]", "The same as `%%`."},
	{"%args", "%args ARGS", "Sets the arguments of this cell's program."},
	{"%exec", "%exec FUNC [ARGS]", "Runs the function `FUNC` as `main`."},
	{"%test", "%test [FLAGS]",
		"Runs this cell's tests and benchmarks, or those that flags such as `-test.run=Area` select."},
	{"%trace", "%trace", "Runs this cell as usual, and then shows that run step by step."},
	{"%keep", "%keep", "Keeps what `%%` cells do to remembered `var`s too, and lets a new variable replace any earlier name."},
	{"%ls", "%ls", "Lists what is remembered. Also `%list`."},
	{"%rm", "%rm NAMES", "Forgets declarations, imports or values. A method is named `Type.Method`. Also `%remove`."},
	{"%reset", "%reset [go.mod]",
		"Forgets all declarations, values and fetched modules, or with `go.mod` only the modules and `go.work`."},
	{"%cd", "%cd [DIR]", "Changes or shows the folder that cells run in."},
	{"%env", "%env NAME VALUE", "Sets an environment variable for later programs, builds and shell commands."},
	{"%goflags", "%goflags [FLAGS]",
		"Sets or shows flags for `go build`, such as `-race`. `%goflags \"\"` clears them."},
	{"%autoget", "%autoget", "Fetches the module of an unknown import with `go get`. This is the default."},
	{"%noautoget", "%noautoget", "Makes an unknown import an error."},
	{"%capture", "%capture [-a] FILE", "Copies this cell's output to a file. `-a` appends."},
	{"%with_inputs", "%with_inputs", "Offers an input box to the next shell command."},
	{"%with_password", "%with_password", "The same, but hides what is typed."},
	{"%wasm", "%wasm", "Builds this cell as WebAssembly, and runs it in the reader's browser."},
	{"%widgets", "%widgets", "Connects to the page now, which a widget otherwise does when it first needs to."},
	{"%widgets_hb", "%widgets_hb", "Says whether the page answers."},
	{"%version", "%version", "Shows the versions of gridbook and Go."},
	{"%help", "%help", "Shows this table."},
	{"!", "!COMMAND", "Runs a shell command. A line that ends in `\\` goes on in the next."},
	{"!*", "!*COMMAND", "Runs a shell command in the cells' own module, as in `!*go get MODULE@VERSION`."},
	{"%%writefile", "%%writefile [-a] FILE", "Writes the rest of the cell to a file. `-a` appends."},
	{"%%script", "%%script COMMAND", "Runs a command with the rest of the cell as its input."},
	{"%%bash", "%%bash", "The same as `%%script bash`."},
	{"%%sh", "%%sh", "The same as `%%script sh`."},
}
