package handout

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"gridbook/internal/notebook/edition"
	"gridbook/kernel_ext/exercise/contest"
)

// addTests takes what the edition gets of each folder that the lesson gives to exercise.Tests.
func (s *selection) addTests() error {
	if s.all.vagueTests && s.edition == edition.Student {
		return fmt.Errorf(`%s: cannot tell which tests are secret: `+
			`write the folder's whole name, from the lesson's folder, as in exercise.Tests("tests")`, s.teacher.Name)
	}
	s.secretTests = map[string]bool{}
	for _, dir := range slices.Sorted(maps.Keys(s.all.tests)) {
		if !s.isDir(dir) {
			continue // a cell makes it, or else says that it is missing
		}
		layout, err := contest.ReadLayout(s.path(dir))
		if err == nil {
			err = s.addFolder(dir, layout)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", s.teacher.Name, err)
		}
	}
	return nil
}

// addFolder gives students the samples and the settings, and the tests that the teacher lists unless those are secret.
func (s *selection) addFolder(dir string, layout contest.Layout) error {
	public, tried := slices.Clone(layout.Settings), map[string]bool{}
	var secret []string
	for _, t := range layout.Tests {
		if t.Sample || !t.Secret && matchesAny(s.list.given, path.Join(dir, t.Input)) {
			public, tried[t.Subtask] = append(public, t.Input, t.Answer), true
		} else {
			secret = append(secret, t.Input, t.Answer)
		}
	}
	s.hasSecretTests = s.hasSecretTests || secret != nil
	if s.edition != edition.Student {
		for _, name := range slices.Concat(public, secret) {
			s.chosen[path.Join(dir, name)] = Read
		}
		return nil
	}

	// The rest, such as a package's submissions, goes out only under its own name.
	for _, name := range s.expand(dir) {
		s.secretTests[name] = !s.isListedByName(name)
	}
	for _, name := range secret {
		s.secretTests[path.Join(dir, name)] = true
	}
	if !s.own.tests[dir] {
		return nil // only hidden tests use it
	}
	if len(tried) == 0 {
		return fmt.Errorf("students would get no test from %s: put some in %s, or list those that they may see under %q",
			dir, path.Join(dir, map[bool]string{true: "data/sample", false: "sample"}[layout.IsPackage]), filesKey)
	}
	for _, name := range public {
		name = path.Join(dir, name)
		if delete(s.secretTests, name); strings.HasPrefix(path.Base(name), ".") {
			s.chosen[name] = Read // a setting, which no other rule would let out
		}
		s.add(name, Read)
	}
	for _, folder := range append(slices.Clip(layout.Subtasks), layout.Validator) {
		if folder != "" && !tried[folder] {
			s.withheld = append(s.withheld, path.Join(dir, folder))
		}
	}
	return nil
}
