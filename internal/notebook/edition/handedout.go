package edition

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"gridbook/internal/notebook/ipynb"
	"gridbook/internal/text"
)

// A student's edition has a copy of its own code cells under this key of its metadata, so that the
// lesson can be told from the student's changes wherever the notebook goes. The copy is JSON,
// gzipped and in base64, so that searching and replacing in the file never touches it.
const (
	handedOutKey     = "gridbook_handed_out"
	handedOutVersion = 1
	maxHandedOut     = 32 << 20 // bytes of JSON
)

// A copiedCell is what that copy has of a cell.
type copiedCell struct {
	ID       string         `json:"id"`
	Number   int            `json:"number"`
	Source   string         `json:"source"`
	Metadata map[string]any `json:"metadata,omitempty"`
}

// addHandedOut gives a student's edition the copy of its code.
func addHandedOut(nb *ipynb.Notebook) error {
	var cells []copiedCell
	for i, c := range nb.Cells {
		if c.Type == ipynb.Code {
			cells = append(cells, copiedCell{c.ID, i + 1, c.Source, only(c.Metadata, "tags", "nbgrader")})
		}
	}
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	if err := json.NewEncoder(packer).Encode(cells); err != nil {
		return err
	}
	_ = packer.Close() // a buffer takes everything
	if nb.Metadata == nil {
		nb.Metadata = map[string]any{}
	}
	nb.Metadata[handedOutKey] = map[string]any{
		"version": handedOutVersion, "cells": base64.StdEncoding.EncodeToString(packed.Bytes()),
	}
	return nil
}

// HandedOut returns the code cells that a student's notebook had when [Apply] made it,
// or nil if it is no such notebook.
func HandedOut(nb *ipynb.Notebook) (*ipynb.Notebook, error) {
	stored, found := nb.Metadata[handedOutKey].(map[string]any)
	if !found {
		return nil, nil
	}
	refuse := func(cause string) error {
		msg := fmt.Sprintf("the metadata %q, which has the lesson's checks, %s", handedOutKey, cause)
		return &text.Error{File: nb.Name, Line: nb.MetadataLine(), Msg: msg}
	}
	if fmt.Sprint(stored["version"]) != fmt.Sprint(handedOutVersion) {
		return nil, refuse("is from a newer gridbook: update this one")
	}
	var cells []copiedCell
	var data []byte
	unpacker, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(nb.Setting(handedOutKey, "cells"))))
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(unpacker, maxHandedOut))
	}
	if err != nil || json.Unmarshal(data, &cells) != nil {
		return nil, refuse("is damaged: copy your answers to a new copy of the lesson")
	}
	handed := &ipynb.Notebook{Name: nb.Name}
	for _, c := range cells {
		handed.Cells = append(handed.Cells, ipynb.Cell{
			Type: ipynb.Code, ID: c.ID, Number: c.Number, Source: c.Source, Metadata: c.Metadata,
		})
	}
	return handed, nil
}
