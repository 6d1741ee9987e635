package ipynb

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"
)

// Marshal returns the notebook as Jupyter saves it: keys sorted, one space of
// indent, text as lists of lines, and required fields present even when empty.
// It fails only if the caller stored a value that JSON cannot hold.
func (nb *Notebook) Marshal() ([]byte, error) {
	minor := nb.Minor
	if slices.ContainsFunc(nb.Cells, func(c Cell) bool { return c.ID != "" }) {
		minor = max(minor, 5)
	}
	cells, ids := []any{}, cellIDs(nb.Cells)
	for i, c := range nb.Cells {
		fields := c.fields()
		if minor >= 5 {
			fields["id"] = ids[i]
		}
		cells = append(cells, fields)
	}

	var buf bytes.Buffer
	enc := json.NewEncoder(&buf)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", " ")
	err := enc.Encode(with(nb.extra, map[string]any{
		"cells":          cells,
		"metadata":       without(nb.Metadata, "orig_nbformat", "orig_nbformat_minor", "signature"),
		"nbformat":       4,
		"nbformat_minor": minor,
	}))
	if err != nil {
		return nil, fmt.Errorf("writing %s: %w", nb.Name, err)
	}
	// Go escapes these characters and Python does not. The first pair steps over
	// an escaped backslash.
	unescape := strings.NewReplacer(`\\`, `\\`, `\u2028`, "\u2028", `\u2029`, "\u2029", `\ufffd`, "\ufffd")
	return []byte(unescape.Replace(buf.String())), nil
}

// cellIDs returns a valid, distinct id for each cell, the same on every run.
func cellIDs(cells []Cell) []string {
	ids, used := make([]string, len(cells)), map[string]bool{}
	for i, c := range cells {
		if ValidID(c.ID) && !used[c.ID] {
			ids[i], used[c.ID] = c.ID, true
		}
	}
	for i := range ids {
		for n := i + 1; ids[i] == ""; n += len(ids) {
			if id := fmt.Sprintf("cell-%d", n); !used[id] {
				ids[i], used[id] = id, true
			}
		}
	}
	return ids
}

// ValidID reports whether the format allows a string as a cell's id.
func ValidID(id string) bool {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_"
	return id != "" && len(id) <= 64 && strings.Trim(id, allowed) == ""
}

func (c Cell) fields() map[string]any {
	fields := map[string]any{"cell_type": c.Type, "metadata": without(c.Metadata, "trusted")}
	if c.Known() || c.Source != "" {
		fields["source"] = splitLines(c.Source)
	}
	if c.Type == Code {
		outputs := []any{}
		for _, o := range c.Outputs {
			outputs = append(outputs, o.fields())
		}
		fields["outputs"], fields["execution_count"] = outputs, countOrNull(c.ExecutionCount)
	} else if c.Attachments != nil {
		files := map[string]any{}
		for name, bundle := range c.Attachments {
			files[name] = bundle.fields()
		}
		fields["attachments"] = files
	}
	return with(c.extra, fields)
}

func (o Output) fields() map[string]any {
	fields := map[string]any{"output_type": o.Type}
	switch o.Type {
	case Stream:
		fields["name"], fields["text"] = o.Name, splitLines(o.Text)
	case Error:
		fields["ename"], fields["evalue"] = o.ErrorName, o.ErrorValue
		fields["traceback"] = append([]string{}, o.Traceback...)
	case DisplayData, ExecuteResult:
		fields["data"], fields["metadata"] = o.Data.fields(), without(o.Metadata)
		if o.Type == ExecuteResult {
			fields["execution_count"] = countOrNull(o.ExecutionCount)
		}
	}
	return with(o.extra, fields)
}

func (b Bundle) fields() map[string]any {
	fields := without(b)
	for mime, v := range b {
		s, ok := v.(string)
		if ok && (strings.HasPrefix(mime, "text/") || mime == "image/svg+xml" || mime == "application/javascript") {
			fields[mime] = splitLines(s)
		}
	}
	return fields
}

func countOrNull(n int) any {
	if n == 0 {
		return nil
	}
	return n
}

// with returns the fields of both maps; the second wins.
func with(a, b map[string]any) map[string]any {
	m := without(a)
	maps.Copy(m, b)
	return m
}

// without returns a copy of m, never nil, that lacks some keys.
func without(m map[string]any, keys ...string) map[string]any {
	clone := make(map[string]any, len(m))
	maps.Copy(clone, m)
	for _, key := range keys {
		delete(clone, key)
	}
	return clone
}

// splitLines splits s after each line end that Python's str.splitlines knows.
func splitLines(s string) []string {
	lines := []string{}
	for s != "" {
		end := len(s)
		if i := strings.IndexAny(s, "\n\r\v\f\x1c\x1d\x1e\u0085\u2028\u2029"); i >= 0 {
			_, size := utf8.DecodeRuneInString(s[i:])
			if end = i + size; strings.HasPrefix(s[i:], "\r\n") {
				end++
			}
		}
		lines, s = append(lines, s[:end]), s[end:]
	}
	return lines
}
