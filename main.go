// Gridbook runs Go notebooks that teach grid algorithms: in JupyterLab, or into
// HTML lessons that work offline. Run "gridbook --help" for its commands.
package main

import (
	"os"

	"gridbook/internal/cli"
)

//go:generate go run ./internal/dev/embedlist

func main() {
	os.Exit(cli.Main(source))
}
