package edition

import (
	"encoding/json"
	"fmt"

	"gridbook/internal/notebook/ipynb"
	"gridbook/internal/text"
)

// A student's edition has a copy of its own code cells under this key of its metadata, so that
// the lesson can be told from the student's changes wherever the notebook goes.
const (
	handedOutKey     = "gridbook_handed_out"
	handedOutVersion = 1
)

// copyOfCode returns what a student's edition keeps under handedOutKey.
func copyOfCode(cells []ipynb.Cell) map[string]any {
	copied := []any{}
	for i, c := range cells {
		if c.Type != ipynb.Code {
			continue
		}
		fields := map[string]any{"id": c.ID, "number": i + 1, "source": c.Source}
		if metadata := only(c.Metadata, "tags", "nbgrader"); len(metadata) > 0 {
			fields["metadata"] = metadata
		}
		copied = append(copied, fields)
	}
	return map[string]any{"version": handedOutVersion, "cells": copied}
}

// HandedOut returns the code cells that a student's notebook had when [Apply] made it,
// or nil if it is no such notebook.
func HandedOut(nb *ipynb.Notebook) (*ipynb.Notebook, error) {
	if nb.Metadata[handedOutKey] == nil {
		return nil, nil
	}
	var stored struct {
		Version int
		Cells   []struct {
			ID, Source string
			Number     int
			Metadata   map[string]any
		}
	}
	data, err := json.Marshal(nb.Metadata[handedOutKey])
	if err == nil {
		err = json.Unmarshal(data, &stored)
	}
	if err != nil || stored.Version != handedOutVersion {
		cause := "is damaged: copy your answers to a new copy of the lesson"
		if stored.Version > handedOutVersion {
			cause = "is from a newer gridbook: update this one"
		}
		msg := fmt.Sprintf("the metadata %q, which has the lesson's checks, %s", handedOutKey, cause)
		return nil, &text.Error{File: nb.Name, Line: nb.MetadataLine(), Msg: msg}
	}
	handed := nb.Clone()
	handed.Cells = nil
	for _, c := range stored.Cells {
		handed.Cells = append(handed.Cells, ipynb.Cell{
			Type: ipynb.Code, ID: c.ID, Number: c.Number, Source: c.Source, Metadata: c.Metadata,
		})
	}
	return handed, nil
}
