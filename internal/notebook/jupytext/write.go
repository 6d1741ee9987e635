package jupytext

import (
	"slices"
	"strings"

	"gridbook/internal/lazy"
	"gridbook/internal/notebook/ipynb"
	"gridbook/internal/text"
)

// Marshal returns the notebook as Markdown, without its outputs. Parse and Jupytext
// both read it back to the same cells.
func Marshal(nb *ipynb.Notebook) ([]byte, error) {
	var b strings.Builder
	if err := writeFrontMatter(&b, nb); err != nil {
		return nil, err
	}
	afterBareProse := false
	for _, c := range nb.WithoutOutputs().Cells {
		options, err := formatOptions(c)
		if err != nil {
			return nil, nb.Errorf(c, 1, "%v", err)
		}
		source := text.UnixLines(c.Source)
		bare := c.Type == ipynb.Markdown && options == "" && !needsRegion().MatchString(source)
		if bare && afterBareProse {
			b.WriteString("\n")
		}
		afterBareProse = bare

		switch name := regionName(c.Type, source); {
		case bare:
			b.WriteString("\n" + source + "\n")
		case c.Type == ipynb.Code:
			fence := "```"
			for strings.Contains("\n"+source, "\n"+fence) {
				fence += "`"
			}
			b.WriteString("\n" + fence + fenceName(nb.Language()) + options + "\n" + source + "\n" + fence + "\n")
		case !c.Known():
			return nil, nb.Errorf(c, 1, "Markdown cannot hold a cell of the type %q", c.Type)
		case name == "":
			return nil, nb.Errorf(c, 1, "Markdown cannot hold a cell that has the comment which would end it")
		default:
			b.WriteString("\n<!-- #" + name + options + " -->\n" + source + "\n<!-- #end" + name + " -->\n")
		}
	}
	return []byte(b.String()), nil
}

// needsRegion finds in prose what a reader could take for the start or end of a cell.
var needsRegion = lazy.Regexp(`^\s|\s$|^$|\n\s*\n\s*\n` + // blank lines,
	"|(?m:^(```|~~~|<!--\\s*#))" + // a fence or a region,
	`|\n {4}.*$`) // or indented code, which goes on across blank lines

// regionName returns the word for a region that nothing in its source ends, or "".
func regionName(kind, source string) string {
	names := []string{"region", "markdown", "md"}
	if kind == ipynb.Raw {
		names = []string{"raw"}
	}
	for line := range strings.SplitSeq(source, "\n") {
		if m := endPattern().FindStringSubmatch(line); m != nil {
			names = slices.DeleteFunc(names, func(name string) bool { return name == m[1] })
		}
	}
	if len(names) == 0 {
		return ""
	}
	return names[0]
}
