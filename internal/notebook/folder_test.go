package notebook_test

import (
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"

	"gridbook/internal/notebook"
)

func TestList(t *testing.T) {
	file := func(text string, minute int) *fstest.MapFile {
		return &fstest.MapFile{Data: []byte(text), ModTime: time.Unix(int64(60*minute), 0)}
	}
	markdown := func(minute int) *fstest.MapFile { return file("---\njupyter:\n---\nText", minute) }
	ipynb := func(source string, minute int) *fstest.MapFile {
		return file(`{"nbformat": 4, "cells": [{"cell_type": "markdown", "source": "`+source+`"}]}`, minute)
	}
	got, err := notebook.List(fstest.MapFS{
		"README.md": file("---\ntitle: About\n---\n", 0), "a.out.ipynb": {}, ".hidden.md": markdown(0),
		"Week10.ipynb": {}, "week2.md": markdown(0), "week.ipynb": {}, "10-c.ipynb": {}, "02-b.ipynb": {},
		"converted.md": markdown(0), "converted.ipynb": ipynb("Text", 1),
		"edited.md": markdown(0), "edited.ipynb": ipynb("Other", 1),
		"stale.md": markdown(1), "stale.ipynb": ipynb("Other", 0),
	})
	want := []string{
		"02-b.ipynb", "10-c.ipynb", "converted.md", "edited.ipynb", "stale.md",
		"week.ipynb", "week2.md", "Week10.ipynb",
	}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("error %v; (-want +got):\n%s", err, diff)
	}
}
