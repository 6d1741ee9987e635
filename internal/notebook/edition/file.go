package edition

import (
	"bytes"
	"io"
	"path"
	"slices"
	"strings"

	"gridbook/internal/notebook/ipynb"
	"gridbook/internal/text"
)

// ApplyToFile returns the student's edition of a file that goes with a lesson, such
// as a package's source. A file with no secret, or that is not text, comes back as
// it is. A misplaced marker is a *text.Error.
func ApplyToFile(name string, data []byte) ([]byte, error) {
	// Markers are ASCII, so they are found in any encoding that has it, and the other bytes stay.
	decoded, _ := io.ReadAll(text.Decoder(bytes.NewReader(data)))
	if bytes.IndexByte(decoded, 0) >= 0 {
		if bytes.Contains(bytes.ReplaceAll(decoded, []byte{0}, nil), []byte("BEGIN SOLUTION")) {
			return nil, &text.Error{File: name, Line: 1, Msg: "found a solution in a file that is not text: " +
				"save it as UTF-8"}
		}
		return data, nil
	}
	if !mayHoldMarker(decoded) {
		return data, nil
	}
	c, language := ipynb.Cell{Type: ipynb.Raw, Source: string(decoded)}, ""
	switch ext := strings.ToLower(path.Ext(name)); ext {
	case ".md", ".markdown", ".html", ".htm":
		c.Type = ipynb.Markdown
	case ".go":
		c.Type, language = ipynb.Code, "go"
	case ".py":
		c.Type, language = ipynb.Code, "python"
	case ".c", ".cc", ".cpp", ".h", ".hpp", ".java", ".js", ".r", ".rs", ".sh":
		c.Type = ipynb.Code
	}
	secrets, f := findSecrets(c)
	if f == nil {
		f = findNearMiss(c, secrets)
	}
	if f != nil {
		return nil, &text.Error{File: name, Line: f.line(c.Source), Msg: f.msg}
	}
	if len(secrets) == 0 {
		return data, nil
	}
	stripped := withStubs(c, secrets, language)
	if language == "go" {
		stripped = dropImports(c.Source, stripped)
	}
	return []byte(stripped), nil
}

// mayHoldMarker spares large data files the search. Every marker has one of these
// words, and a slip spoils only one of the two in a marker.
func mayHoldMarker(data []byte) bool {
	data = bytes.ToLower(data)
	words := []string{"begin", "solution", "hidden", "scheme", "ignore", "seed"}
	return slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(data, []byte(word)) })
}
