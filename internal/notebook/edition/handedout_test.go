package edition_test

import (
	"testing"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/notebook"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
)

func TestTheCopyHasJustWhatStudentsGot(t *testing.T) {
	tagged := func(tag, source string) ipynb.Cell {
		return ipynb.Cell{Type: ipynb.Code, Source: source, Metadata: map[string]any{"tags": []any{tag}}}
	}
	teacher := ipynb.New(
		ipynb.Cell{Type: ipynb.Markdown, Source: "Write f."},
		tagged("teacher-only", "const secret = 1"),
		tagged("points-2", "func f() int {\n\t// BEGIN SOLUTION\n\treturn secret\n\t// END SOLUTION\n}"),
	)
	teacher.Metadata = nil
	student := testenv.Value(edition.Apply(teacher, edition.Student))
	for _, name := range []string{"saved.ipynb", "saved.md"} {
		saved := testenv.Value(notebook.Parse(name, testenv.Value(notebook.Marshal(name, student))))
		got, want := testenv.Value(edition.HandedOut(saved)).Cells, student.Cells[1]
		if len(got) != 1 || got[0].Source != want.Source || got[0].ID != want.ID || got[0].Number != 2 || !got[0].HasTag("points-2") {
			t.Errorf("%s has the copy %+v", name, got)
		}
	}
	for _, nb := range []*ipynb.Notebook{teacher, testenv.Value(edition.Solved(student))} {
		if testenv.Value(edition.HandedOut(nb)) != nil {
			t.Error("a notebook with solutions has a copy")
		}
	}
}

// Notebooks that have been handed out hold this, so it must open for good.
func TestVersion1OfTheCopy(t *testing.T) {
	nb := ipynb.New()
	nb.Metadata["gridbook_handed_out"] = map[string]any{"version": 1, "cells": "H4sIAAAAAAAAAxXKMQ6AIBAEwK+QrTTBRrv7CqE4EQwFYOCoCH9X28mYgXiBEKCRezp9BR0arfTq/O89OxWWVY35jeSFLxYGDQjfDWTwlJilbTvsnPYF/UhMKE8AAAA="}
	got := testenv.Value(edition.HandedOut(nb)).Cells
	if len(got) != 1 || got[0].ID != "f" || got[0].Number != 3 || got[0].Source != "func f() {}" || !got[0].HasTag("points-2") {
		t.Errorf("the cells are %+v", got)
	}
}
