package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"gridbook/internal/assets"
	"gridbook/internal/explorer/element"
	"gridbook/internal/explorer/page"
	"gridbook/internal/host/cache"
	"gridbook/internal/host/library"
	"gridbook/internal/host/safefile"
	"gridbook/internal/problem"
	"gridbook/internal/problem/solve"
	"gridbook/internal/text"
)

// largestExplored is far more text than any board that an explorer can draw.
const largestExplored = 4 << 20

func (a *app) exploreCommand() *cobra.Command {
	var output string
	var foldAccents bool
	cmd := &cobra.Command{
		Use:   "explore " + strings.Join(problem.Names(), "|") + " [FILE]",
		Short: "Make a page on which to edit a board and watch its solver",
		Long: `Explore writes one HTML file that works with no network, and opens it in your
browser unless -o is given. The page shows the board in FILE ("-" is standard
input), or else the problem's sample. For tromino, FILE may be a picture of any
shape; for crossword, a list of words, for which a grid is laid out.`,
		Example: `  gridbook explore joc
  gridbook explore crossword cross.in -o puzzle.html
  gridbook explore crossword monday.puz
  gridbook explore crossword words.txt
  echo "7  2 4" | gridbook explore tromino - -o seven.html`,
		Args:              problemArgs,
		ValidArgsFunction: completeProblemArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			p, err := problem.Find(args[0])
			if err != nil {
				return usageError{err}
			}
			input := ""
			if len(args) == 2 {
				input = args[1]
			}
			if input != "" && output != "" && safefile.Same(input, output) {
				return usagef("%s is the board itself; choose another file for the page", output)
			}
			var settings map[string]string
			if foldAccents && p.Name != "crossword" {
				return usagef("--fold-accents %v", solve.ErrOption)
			} else if foldAccents {
				settings = map[string]string{element.Accents: element.Fold}
			}
			html, err := a.explorerPage(cmd.Context(), p, input, settings)
			if err != nil {
				return err
			}
			return deliverPage(p.Name, html, output)
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "write the page to `PAGE`, and do not open it")
	cmd.Flags().BoolVar(&foldAccents, "fold-accents", false, "crossword: let é cross e")
	return cmd
}

func (a *app) explorerPage(
	ctx context.Context, kind problem.Problem, input string, settings map[string]string,
) (string, error) {
	name, source, err := readBoard(ctx, input)
	if err != nil {
		return "", err
	}
	p, err := page.New(kind.Name, kind.Explorer, name, source, settings)
	if err != nil {
		return "", err
	}
	for _, note := range p.Notes {
		fmt.Fprintf(os.Stderr, "%s: %s\n", name, note)
	}
	dir, err := library.Find(a.source, ".")
	if err != nil {
		return "", err
	}
	bar, store := startProgress("building the page", 0), assets.New(dir)
	html, err := p.HTML(ctx, store)
	bar.stop()
	printWarnings(store.Warnings())
	return html, err
}

// readBoard reads a file, or standard input for "-", or nothing for "".
func readBoard(ctx context.Context, input string) (name string, source []byte, err error) {
	in, name := os.Stdin, "<stdin>"
	switch input {
	case "":
		return "", nil, nil
	case "-":
	default:
		if in, err = os.Open(input); err != nil {
			return "", nil, usageError{err}
		}
		defer in.Close()
		name = input
	}
	source, err = io.ReadAll(io.LimitReader(solve.Interruptible(ctx, in), largestExplored+1))
	switch {
	case ctx.Err() != nil:
		return "", nil, ctx.Err()
	case err != nil:
		return "", nil, usageError{err}
	case len(source) > largestExplored:
		return "", nil, &text.Error{File: name, Line: 1, Msg: fmt.Sprintf(
			"found more than %d MB of text, expected a board small enough to draw; `gridbook solve` takes larger ones",
			largestExplored>>20)}
	}
	return name, source, nil
}

// deliverPage writes a page to output or, if that is empty, opens it.
func deliverPage(problem, html, output string) error {
	if output != "" {
		if err := writeOutput(output, []byte(html)); err != nil {
			return usageError{err}
		}
		return nil
	}
	dir, err := cache.Dir("pages")
	if err != nil {
		return err
	}
	path := filepath.Join(dir, problem+".html")
	if err := safefile.Write(path, []byte(html)); err != nil {
		return err
	}
	fmt.Println(path)
	browser.Stdout = os.Stderr
	if err := browser.OpenFile(path); err != nil {
		fmt.Fprintf(os.Stderr, "gridbook: no browser could be started (%v); open that file yourself\n", err)
	}
	return nil
}
