package judge

import (
	"embed"
	"fmt"
	"hash/fnv"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"gridbook/internal/check"
	"gridbook/internal/host/safefile"
	"gridbook/internal/lazy"
	"gridbook/kernel_ext/exercise/contest"
)

// sources has the validator of inputs, and for each built-in problem NAME.cpp, a right
// program, and NAME-checker.cpp if the problem has a rule.
//
//go:embed sources
var sources embed.FS

// A Source is a program's file. The zero value is none.
type Source struct {
	Name string
	Text []byte
}

// BuiltIn returns the programs for the package of a built-in problem.
func BuiltIn(problem string) (accepted, checker Source) {
	return embedded(problem + ".cpp"), embedded(problem + "-checker.cpp")
}

func embedded(name string) Source {
	text, err := sources.ReadFile("sources/" + name)
	if err != nil {
		return Source{}
	}
	return Source{name, text}
}

// A Package is a problem in the ICPC package format, in its legacy version, which judges read today.
type Package struct {
	contest.Suite
	Accepted Source
	Checker  Source // the suite's rule as a validator of outputs, if it has one
}

var (
	shortName = lazy.Regexp(`^[a-z0-9]+$`)
	notInName = lazy.Regexp(`[^a-zA-Z0-9_]+`)
)

// Write saves the package in dir, and returns the number of its tests. If a file there has other
// contents than it would be given, it writes nothing: that may be a teacher's own.
func (p Package) Write(dir string) (tests int, warnings []string, err error) {
	files, tests := p.files()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if old, err := os.ReadFile(filepath.Join(dir, name)); err == nil && string(old) != files[name] {
			const form = "%s is there already, with other contents; choose another folder"
			return 0, nil, fmt.Errorf(form, filepath.Join(dir, name))
		}
	}
	for name, text := range files {
		file := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
			return 0, nil, err
		}
		if err := safefile.Write(file, []byte(text)); err != nil {
			return 0, nil, err
		}
	}
	if abs, _ := filepath.Abs(dir); !shortName().MatchString(filepath.Base(abs)) {
		warnings = append(warnings, "rename "+dir+": problemtools takes only a to z and digits in a package's name")
	}
	if p.Statement == "" {
		warnings = append(warnings, "the problem has no statement: write it in "+filepath.Join(dir, statementFile))
	}
	return tests, warnings, nil
}

const statementFile = "problem_statement/problem.en.tex"

// files returns the text of each file, by its slash-separated path.
func (p Package) files() (files map[string]string, tests int) {
	accepted := p.Accepted
	if path.Ext(accepted.Name) == ".java" {
		accepted.Name, accepted.Text = forJavac("Main.java", accepted.Text)
	}
	files = map[string]string{
		"problem.yaml":                          p.settings(),
		".timelimit":                            check.Number(p.TimeLimit.Seconds()) + "\n",
		statementFile:                           statement(p.Title, p.Statement),
		"submissions/accepted/" + accepted.Name: string(accepted.Text),
	}
	if p.Checker.Name != "" {
		files["output_validators/checker/"+p.Checker.Name] = string(p.Checker.Text)
	}
	// Judges take tests and groups in the order of their names.
	numbered := func(i, most int, name string) string {
		number := fmt.Sprintf("%0*d", max(2, len(fmt.Sprint(most))), i)
		return strings.TrimRight(number+"-"+strings.Trim(notInName().ReplaceAllString(name, "-"), "-"), "-")
	}
	count := len(p.Samples) + len(p.Others())
	for _, g := range p.Subtasks {
		count += len(g.Tests)
	}
	var sums string
	add := func(folder string, inputs []contest.Input) {
		for _, in := range inputs {
			tests++
			name := path.Join("data", folder, numbered(tests, count, in.Name))
			files[name+".in"], files[name+".ans"] = in.Text(), in.Answer()
			sum := fnv.New64a()
			sum.Write([]byte(in.Text()))
			sums += fmt.Sprintf("    %#016xULL, // %s\n", sum.Sum64(), path.Base(name))
		}
	}
	add("sample", p.Samples)
	if p.Subtasks == nil {
		add("secret", p.Others())
	} else {
		groups, total := p.Subtasks, 0.0
		if p.Tests != nil {
			groups = slices.Insert(slices.Clone(groups), 0, contest.Group{Name: "other tests", Tests: p.Tests})
		}
		for i, g := range groups {
			folder := "secret/" + numbered(i+1, len(groups), g.Name)
			add(folder, g.Tests)
			files["data/"+folder+"/testdata.yaml"] = scoring(g.Points, "break", "min") + fmt.Sprintln("accept_score:", g.Points)
			total += g.Points
		}
		if p.Samples != nil {
			files["data/sample/testdata.yaml"] = scoring(0, "continue", "first_error") + "accept_score: 0\n"
		}
		files["data/secret/testdata.yaml"] = scoring(total, "continue", "first_error accept_if_any_accepted")
		files["data/testdata.yaml"] = scoring(total, "continue", "ignore_sample")
	}
	validator := embedded("known-inputs.cpp")
	files["input_validators/"+validator.Name] = strings.Replace(string(validator.Text), "    // checksums\n", sums, 1)
	return files, tests
}

func scoring(most float64, onReject, flags string) string {
	return fmt.Sprintf("range: 0 %v\non_reject: %s\ngrader_flags: %s\n", most, onReject, flags)
}

func (p Package) settings() string {
	text := fmt.Sprintf("name: %q\n", p.Title)
	if p.Checker.Name != "" {
		text += "validation: custom\n"
	} else {
		text += "validator_flags: case_sensitive\n" // the default validator would take "ana" for "ANA"
	}
	if p.Subtasks != nil {
		text += "type: scoring\ngrading:\n  show_test_data_groups: true\n"
	}
	return text
}
