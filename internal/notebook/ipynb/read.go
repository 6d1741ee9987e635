package ipynb

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"gridbook/internal/text"
)

// newestMinor is the latest version of format 4 that the package knows in full. A
// later one may add types of cell and output.
const newestMinor = 5

// maxDepth is how deep the lists and objects of a notebook may nest. Each level is
// indented when it is written, so that size grows with the square of depth.
const maxDepth = 200

// ReadFile reads the notebook in a file.
func ReadFile(path string) (*Notebook, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, data)
}

// Parse reads a notebook. A fault in it is a *text.Error that names the file.
func Parse(name string, data []byte) (*Notebook, error) {
	data, err := text.Decode(name, data)
	if err != nil {
		return nil, err
	}
	if at := tooDeep(data); at >= 0 {
		return nil, &text.Error{File: name, Line: lineAt(data, at), Msg: errTooDeep.Error()}
	}
	root, err := decode(name, data)
	if err != nil {
		return nil, err
	}
	r := &reader{name: name, json: data}
	nb := readNotebook(node{reader: r, value: root})
	if r.err != nil {
		return nil, r.err
	}
	nb.Name, nb.json = name, data
	return nb, nil
}

// ParseValue reads the JSON value at the start of s, as it would be in a notebook.
func ParseValue(s string) (value any, rest string, err error) {
	dec := json.NewDecoder(strings.NewReader(s))
	dec.UseNumber()
	if err := dec.Decode(&value); err != nil {
		return nil, "", err
	}
	end := dec.InputOffset()
	const around = 4 // the levels of a notebook around a cell's metadata
	if tooDeep([]byte(strings.Repeat("[", around)+s[:end])) >= 0 {
		return nil, "", errTooDeep
	}
	return value, s[end:], nil
}

var errTooDeep = fmt.Errorf("found lists and objects nested more than %d deep, which is the limit", maxDepth)

// tooDeep returns the offset at which JSON nests deeper than maxDepth, or -1.
func tooDeep(data []byte) int {
	depth, quoted := 0, false
	for i := 0; i < len(data); i++ {
		switch b := data[i]; {
		case b == '"':
			quoted = !quoted
		case b == '\\':
			i++
		case quoted:
		case b == '[' || b == '{':
			if depth++; depth > maxDepth {
				return i
			}
		case b == ']' || b == '}':
			depth--
		}
	}
	return -1
}

// decode parses JSON, and keeps numbers as they are spelled.
func decode(name string, data []byte) (any, error) {
	dec := json.NewDecoder(bytes.NewReader(data))
	dec.UseNumber()
	var root any
	err := dec.Decode(&root)

	var syntax *json.SyntaxError
	at, msg := len(bytes.TrimRight(data, " \t\r\n")), ""
	switch {
	case err == nil:
		// Old editors end a file with Ctrl-Z.
		rest := bytes.TrimLeft(data[dec.InputOffset():], " \t\r\n\x1a")
		if len(rest) == 0 {
			return root, nil
		}
		at = len(data) - len(rest)
		msg = "found more text after the notebook's closing brace, expected the end of the file"
	case errors.Is(err, io.EOF):
		msg = "the file is empty, expected a notebook"
	case errors.As(err, &syntax):
		at = int(syntax.Offset) - 1
		msg = fmt.Sprintf("%v, expected a notebook's JSON%s", err, likelyCause(data, at))
	default:
		msg = "the file ends in the middle of the notebook: was it saved or copied in full?"
	}
	return nil, &text.Error{File: name, Line: lineAt(data, at), Msg: msg}
}

// likelyCause explains the common ways for a notebook not to be JSON.
func likelyCause(data []byte, at int) string {
	rest := data[max(at, 0):]
	switch {
	case bytes.HasPrefix(rest, []byte("<<<<<<<")):
		return ": resolve the merge conflict"
	case rest[0] == '<' && len(bytes.TrimSpace(data[:max(at, 0)])) == 0:
		return ": this is a web page, so download the raw file instead"
	case bytes.HasPrefix(data, []byte("version https://git-lfs")):
		return ": this is a Git LFS pointer, so run \"git lfs pull\""
	}
	return ""
}

func readNotebook(n node) *Notebook {
	fields := n.object()
	major := fields.take("nbformat")
	if major.value == nil {
		n.fail(`found no "nbformat" field, expected a notebook`)
	} else if v := major.integer(); v != 4 {
		major.fail("found format %d, expected format 4: convert it with \"jupyter nbconvert --to notebook\"", v)
	}
	nb := &Notebook{Minor: fields.take("nbformat_minor").integer(), Metadata: fields.take("metadata").metadata()}
	for i, item := range fields.need("cells").list() {
		c := readCell(item, nb.Minor)
		c.Number = i + 1
		nb.Cells = append(nb.Cells, c)
	}
	nb.extra = fields.rest
	return nb
}

func readCell(n node, minor int) Cell {
	fields := n.object()
	kind := fields.need("cell_type")
	c := Cell{Type: kind.string(), ID: fields.take("id").string(), Metadata: fields.take("metadata").metadata()}
	// A tag that went unread could publish a cell that was to be removed.
	for _, tag := range n.child("metadata", c.Metadata).child("tags", c.Metadata["tags"]).list() {
		tag.string()
	}
	if !c.Known() && minor > newestMinor {
		c.Source, c.extra = fields.take("source").text(), fields.rest
		return c
	}
	c.Source = fields.need("source").text()
	// A cell whose type was changed by hand may have the fields of another type.
	count, outputs, attachments := fields.take("execution_count"), fields.take("outputs"), fields.take("attachments")
	switch c.Type {
	case Code:
		c.ExecutionCount = count.integer()
		for _, item := range outputs.list() {
			c.Outputs = append(c.Outputs, readOutput(item, minor))
		}
	case Markdown, Raw:
		if attachments.value != nil {
			c.Attachments = map[string]Bundle{}
			files := attachments.object()
			for _, name := range files.keys() {
				c.Attachments[name] = readBundle(files.take(name))
			}
		}
	default:
		kind.fail(`found the type %q, expected "code", "markdown" or "raw"`, c.Type)
	}
	c.extra = fields.rest
	return c
}

func readOutput(n node, minor int) Output {
	fields := n.object()
	kind := fields.need("output_type")
	o := Output{Type: kind.string()}
	switch o.Type {
	case Stream:
		o.Name, o.Text = fields.take("name").string(), fields.need("text").text()
	case DisplayData, ExecuteResult:
		o.Data, o.Metadata = readBundle(fields.take("data")), fields.take("metadata").metadata()
		if o.Type == ExecuteResult {
			o.ExecutionCount = fields.take("execution_count").integer()
		}
	case Error:
		o.ErrorName, o.ErrorValue = fields.take("ename").string(), fields.take("evalue").string()
		for _, line := range fields.take("traceback").list() {
			o.Traceback = append(o.Traceback, line.string())
		}
	default:
		if minor <= newestMinor {
			kind.fail(`found the type %q, expected "stream", "display_data", "execute_result" or "error"`, o.Type)
		}
	}
	o.extra = fields.rest
	return o
}

func readBundle(n node) Bundle {
	bundle := Bundle{}
	fields := n.object()
	for _, mime := range fields.keys() {
		form := fields.take(mime)
		bundle[mime] = form.value
		// Some kernels store objects under other types; Jupyter lets them be.
		if lines, ok := form.value.([]any); ok && !isJSON(mime) && !slices.ContainsFunc(lines, notString) {
			bundle[mime] = form.text()
		}
	}
	return bundle
}

func notString(v any) bool {
	_, ok := v.(string)
	return !ok
}

func isJSON(mime string) bool {
	return mime == "application/json" || strings.HasPrefix(mime, "application/") && strings.HasSuffix(mime, "+json")
}
