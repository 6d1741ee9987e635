// Package jupytext reads and writes notebooks in Jupytext's Markdown format.
//
// The notebook's metadata is YAML front matter, under the key "jupyter". A fenced
// block in the notebook's language is a code cell, with its metadata after the
// language as key=value pairs. The rest is Markdown cells, parted by two blank
// lines or enclosed in <!-- #region --> and <!-- #endregion -->; raw cells are
// enclosed in <!-- #raw --> and <!-- #endraw -->.
//
// The format has no place for a cell's id or attachments, so they are kept as the
// pairs "id" and "attachments", which Jupytext carries along as metadata.
//
// Jupytext takes a block in another language, such as sh, for a cell that starts
// with that magic. Here it is one only if Jupytext wrote the file: in a lesson
// that a person wrote, it is a command to show, never one to run.
package jupytext

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gridbook/internal/lazy"
	"gridbook/internal/notebook/ipynb"
	"gridbook/internal/text"
)

var (
	fencePattern  = lazy.Regexp("^(```+)\\s*([^\\s`]*)([^`]*)$")
	tildesPattern = lazy.Regexp(`^~~~+`)
	regionPattern = lazy.Regexp(`^<!--\s*#(region|markdown|md|raw)\b(.*)-->\s*$`)
	endPattern    = lazy.Regexp(`^<!--\s*#end(region|markdown|md|raw)\s*-->\s*$`)
	// escapedMain finds a line that opens main, as Jupytext writes it.
	escapedMain = lazy.Regexp(`(?m)^//gonb:(%%(?: +-.*| *))$`)
)

// magics are the languages of the blocks that Jupytext makes of cell magics.
var magics = []string{"bash", "sh", "script", "python", "javascript", "js", "html", "latex", "markdown", "svg", "sql"}

// A parser reads the lines of one file.
type parser struct {
	nb         *ipynb.Notebook
	lines      []string
	at         int  // the index of the next line
	byJupytext bool // Jupytext itself wrote the file
}

// Parse reads a notebook. With no front matter it is in Go. A fault in it is a
// *text.Error that names the file.
func Parse(name string, data []byte) (*ipynb.Notebook, error) {
	lines, err := splitLines(name, data)
	if err != nil {
		return nil, err
	}
	p := &parser{nb: ipynb.New(), lines: lines}
	p.nb.Name = name
	if err := p.frontMatter(); err != nil {
		return nil, err
	}
	for p.at < len(lines) && err == nil {
		switch line := lines[p.at]; {
		case isBlank(line):
			p.at++
		case regionPattern().MatchString(line):
			err = p.region()
		case p.opensCell(line):
			err = p.code()
		default:
			err = p.prose()
		}
	}
	if err != nil {
		return nil, err
	}
	return p.nb, nil
}

func splitLines(name string, data []byte) ([]string, error) {
	data, err := text.Decode(name, data)
	if err != nil {
		return nil, err
	}
	// Old editors end a file with Ctrl-Z.
	source := text.UnixLines(strings.TrimSuffix(string(data), "\x1a"))
	return strings.Split(source, "\n"), nil
}

func isBlank(line string) bool { return strings.TrimSpace(line) == "" }

// errorf returns an error for the line at an index.
func (p *parser) errorf(index int, format string, args ...any) error {
	return &text.Error{File: p.nb.Name, Line: index + 1, Msg: fmt.Sprintf(format, args...)}
}

// add appends the cell whose source is the lines from start to end.
func (p *parser) add(c ipynb.Cell, start, end int) *ipynb.Cell {
	c.Source, c.Number = strings.Join(p.lines[start:end], "\n"), len(p.nb.Cells)+1
	for i := start; i < max(end, start+1); i++ {
		c.Lines = append(c.Lines, i+1)
	}
	p.nb.Cells = append(p.nb.Cells, c)
	return &p.nb.Cells[len(p.nb.Cells)-1]
}

// find returns the index of the first line after the current one that matches, or -1.
func (p *parser) find(match func(string) bool) int {
	if i := slices.IndexFunc(p.lines[p.at+1:], match); i >= 0 {
		return p.at + 1 + i
	}
	return -1
}

func (p *parser) opensCell(line string) bool {
	m := fencePattern().FindStringSubmatch(line)
	if m == nil || slices.Contains(strings.Fields(m[3]), ".noeval") {
		return false
	}
	return fenceName(m[2]) == fenceName(p.nb.Language()) || p.byJupytext && slices.Contains(magics, m[2])
}

// fenceName returns Jupytext's name for a language, of which kernels have several.
func fenceName(language string) string {
	language = strings.ToLower(language)
	if strings.HasPrefix(language, "c++") { // such as C++17
		return "c++"
	}
	others := map[string]string{
		"r": "R", "sas": "SAS", "octave": "matlab", "c#": "csharp", "cs": "csharp", "f#": "fsharp", "fs": "fsharp",
	}
	return cmp.Or(others[language], language)
}

// closingFence returns the index of the line that ends the block opened by a fence.
func (p *parser) closingFence(fence string) (int, error) {
	end := p.find(func(line string) bool {
		line = strings.TrimRight(line, " \t")
		return strings.HasPrefix(line, fence) && strings.Trim(line, fence[:1]) == ""
	})
	if end < 0 {
		return 0, p.errorf(p.at, "this block is not closed: expected a line with only %s", fence)
	}
	return end, nil
}

func (p *parser) code() error {
	m := fencePattern().FindStringSubmatch(p.lines[p.at])
	fence, language := m[1], m[2]
	c, err := cellWithOptions(ipynb.Code, m[3])
	if err != nil {
		return p.errorf(p.at, "%v", err)
	}
	end, err := p.closingFence(fence)
	if err != nil {
		return err
	}
	for i := p.at + 1; i < end; i++ {
		if strings.HasPrefix(p.lines[i], fence) && p.opensCell(p.lines[i]) {
			return p.errorf(p.at, "this block is not closed: expected a line with only %s before line %d", fence, i+1)
		}
	}
	added := p.add(c, p.at+1, end)
	if fenceName(language) != fenceName(p.nb.Language()) {
		arguments, _ := added.Metadata["magic_args"].(string)
		delete(added.Metadata, "magic_args")
		added.Source = strings.TrimSpace("%%"+language+" "+arguments) + "\n" + added.Source
		added.Lines = slices.Insert(added.Lines, 0, p.at+1)
	} else if p.byJupytext {
		added.Source = escapedMain().ReplaceAllString(added.Source, "$1")
	}
	p.at = end + 1
	return nil
}

func (p *parser) region() error {
	m := regionPattern().FindStringSubmatch(p.lines[p.at])
	name, kind := m[1], ipynb.Markdown
	if name == "raw" {
		kind = ipynb.Raw
	}
	c, err := cellWithOptions(kind, m[2])
	if err != nil {
		return p.errorf(p.at, "%v", err)
	}
	end := p.find(func(line string) bool {
		m := endPattern().FindStringSubmatch(line)
		return m != nil && m[1] == name
	})
	if end < 0 {
		return p.errorf(p.at, "this cell is not closed: expected <!-- #end%s -->", name)
	}
	p.add(c, p.at+1, end)
	p.at = end + 1
	return nil
}

// prose reads a Markdown cell, up to the next cell or two blank lines outside code.
func (p *parser) prose() error {
	start, end := p.at, p.at // end follows the last line that is not blank
	indented := false        // that line is in an indented block of code
	for ; p.at < len(p.lines); p.at++ {
		line := p.lines[p.at]
		if isBlank(line) {
			continue
		}
		blanks, deep := p.at-end, strings.HasPrefix(line, "    ")
		if regionPattern().MatchString(line) || p.opensCell(line) || blanks >= 2 && !deep && !indented {
			break
		}
		if endPattern().MatchString(line) {
			// Its opening line is misspelt, and may have tags that keep a secret.
			return p.errorf(p.at, "found %s, expected the line that opens its cell before it", strings.TrimSpace(line))
		}
		indented = deep && (indented || blanks > 0)
		fence := tildesPattern().FindString(line)
		if m := fencePattern().FindStringSubmatch(line); m != nil {
			fence = m[1]
			if strings.Contains(m[2]+m[3], "tags=") && !strings.Contains(m[3], ".noeval") {
				return p.errorf(p.at, "found tags on a block that is no cell, expected %s%s tags=[…]",
					fence, fenceName(p.nb.Language()))
			}
		}
		if fence != "" {
			var err error
			if p.at, err = p.closingFence(fence); err != nil {
				return err
			}
		}
		end = p.at + 1
	}
	p.add(ipynb.Cell{Type: ipynb.Markdown}, start, end)
	return nil
}
