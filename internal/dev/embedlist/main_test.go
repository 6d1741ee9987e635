package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gridbook/internal/dev/testenv"
)

func TestTheListIsCurrent(t *testing.T) {
	want, err := generate(testenv.Root())
	if err != nil {
		t.Fatal(err)
	}
	got, err := os.ReadFile(filepath.Join(testenv.Root(), output))
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(got), string(want)); diff != "" {
		t.Errorf("%s is out of date: run go generate\n%s", output, diff)
	}
	for _, unwanted := range []string{"_test.go", "testdata", "internal/dev/", "internal/cli/"} {
		if strings.Contains(string(want), unwanted) {
			t.Errorf("the binary would embed %s", unwanted)
		}
	}
}
