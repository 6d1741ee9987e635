package jupytext

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"gridbook/internal/lazy"
	"gridbook/internal/notebook/ipynb"
)

// The options that stand for what is not metadata in a notebook.
const (
	idKey          = "id"
	otherIDKey     = "nbformat_id" // the cell's id, if its metadata has an "id" that differs
	attachmentsKey = "attachments"
)

var (
	keyPattern     = lazy.Regexp(`^([\w.@/-]+)(\s*=\s*|\s+|$)`)
	nextKeyPattern = lazy.Regexp(`\s[\w.@/-]+\s*=`)
	plainKey       = lazy.Regexp(`^[\w.@/-]+$`)
)

// cellWithOptions returns a cell with no source, given the rest of its opening line.
func cellWithOptions(kind, options string) (ipynb.Cell, error) {
	c := ipynb.Cell{Type: kind}
	var err error
	if c.Metadata, err = parseOptions(strings.TrimSpace(options), kind != ipynb.Code); err != nil {
		return c, err
	}
	if tags, given := c.Metadata["tags"]; given {
		list, isList := tags.([]any)
		if !isList || slices.ContainsFunc(list, func(tag any) bool { _, ok := tag.(string); return !ok }) {
			return c, fmt.Errorf(`found tags=%v, expected a list such as tags=["hide-input"]`, tags)
		}
	}
	for _, key := range []string{otherIDKey, idKey} {
		if id, _ := c.Metadata[key].(string); ipynb.ValidID(id) {
			c.ID = id
			delete(c.Metadata, key)
			break
		}
	}
	if files, _ := c.Metadata[attachmentsKey].(map[string]any); files != nil && kind != ipynb.Code {
		c.Attachments = map[string]ipynb.Bundle{}
		for name, bundle := range files {
			c.Attachments[name], _ = bundle.(map[string]any)
		}
		delete(c.Metadata, attachmentsKey)
	}
	active, given := c.Metadata["active"].(string)
	if given && kind == ipynb.Code && !strings.Contains(active, "ipynb") {
		c.Type = ipynb.Raw // Jupytext's way to keep code from running
	}
	return c, nil
}

// parseOptions reads key=value pairs, or one JSON object. A title may come first.
func parseOptions(options string, titled bool) (map[string]any, error) {
	metadata := map[string]any{}
	if titled {
		end := len(options)
		if at := nextKeyPattern().FindStringIndex(" " + options); at != nil {
			end = at[0]
		}
		if brace := strings.Index(options[:end], "{"); brace >= 0 {
			end = brace
		}
		if title := strings.TrimSpace(options[:end]); title != "" {
			metadata["title"] = title
		}
		options = options[end:]
	}
	if strings.HasPrefix(options, "{") {
		value, rest, err := parseValue(options)
		object, isObject := value.(map[string]any)
		if err != nil || !isObject || rest != "" {
			return nil, fmt.Errorf("found %s, expected the cell's metadata as JSON", options)
		}
		maps.Copy(metadata, object)
		return metadata, nil
	}
	for options != "" {
		m := keyPattern().FindStringSubmatch(options)
		if m == nil {
			return nil, fmt.Errorf(`found %.60s, expected options such as tags=["hide-input"]`, options)
		}
		key := m[1]
		if _, twice := metadata[key]; twice {
			return nil, fmt.Errorf("found the option %s twice, expected it once", key)
		}
		options, metadata[key] = options[len(m[0]):], nil
		if !strings.Contains(m[2], "=") {
			continue
		}
		value, rest, err := parseValue(options)
		if err != nil {
			return nil, fmt.Errorf(`found %s=%.60s, expected a value in JSON, as in tags=["hide-input"]`, key, options)
		}
		metadata[key], options = value, rest
	}
	return metadata, nil
}

// parseValue reads the value at the start of s: JSON, or else a literal of Python's,
// such as ['a'] or True, which YAML reads as well.
func parseValue(s string) (value any, rest string, err error) {
	value, rest, err = ipynb.ParseValue(s)
	if err == nil && (rest == "" || rest[0] == ' ') {
		return value, strings.TrimSpace(rest), nil
	}
	end := len(s)
	if at := nextKeyPattern().FindStringIndex(s); at != nil {
		end = at[0]
	}
	if strings.ContainsAny(s[:end], "“”‘’") {
		return nil, "", errors.New("a word processor changed the quotation marks")
	}
	value, err = fromYAML(s[:end])
	return value, strings.TrimSpace(s[end:]), err
}

// formatOptions returns what follows the first word of a cell's opening line.
func formatOptions(c ipynb.Cell) (string, error) {
	options := map[string]any{}
	maps.Copy(options, c.Metadata)
	delete(options, "trusted")
	if tags, _ := options["tags"].([]any); len(tags) == 0 {
		delete(options, "tags")
	}
	if stored, taken := options[idKey]; taken && stored != c.ID && c.ID != "" {
		options[otherIDKey] = c.ID
	} else if c.ID != "" {
		options[idKey] = c.ID
	}
	if len(c.Attachments) > 0 {
		options[attachmentsKey] = c.Attachments
	}
	// json.Marshal escapes ">", so no value can end a comment.
	var b strings.Builder
	for _, key := range slices.Sorted(maps.Keys(options)) {
		if !plainKey().MatchString(key) {
			whole, err := json.Marshal(options)
			return " " + withoutBackticks(whole), err
		}
		value, err := json.Marshal(options[key])
		if err != nil {
			return "", err
		}
		fmt.Fprintf(&b, " %s=%s", key, withoutBackticks(value))
	}
	return b.String(), nil
}

// withoutBackticks escapes what Markdown does not allow after a fence.
func withoutBackticks(data []byte) string { return strings.ReplaceAll(string(data), "`", `\u0060`) }
