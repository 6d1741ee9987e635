package contest

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"gridbook/internal/text"
)

// A Folder is a contest whose tests are files. Its fields are optional.
type Folder struct {
	dir string

	// Rule says what is wrong with an output, for a problem that has several right ones.
	Rule func(input, expected, output string) error

	// TimeLimit is the time allowed for one input. The default is the package's, or else 5 seconds.
	TimeLimit time.Duration

	// Files, such as "sum", lets a program under "gridbook judge" use sum.in and sum.out.
	Files string
}

// In returns the contest in an ICPC problem package, or in a folder that
// has each NAME.in beside its NAME.ans, NAME.ok or NAME.out.
func In(dir string) Folder { return Folder{dir: dir} }

// mostBytes bounds the tests of a folder, which are all held in memory.
const mostBytes = 256 << 20

// A folderReader reads the files of a folder. After an error it reads no more.
type folderReader struct {
	dir      string
	settings map[string]string // the text of each such file
	left     int64
	err      error
}

// suite opens each file once, before any program runs. So an answer that opens
// one too is found out, wherever its own run ends.
func (f Folder) suite(int) (Suite, error) {
	layout, err := ReadLayout(f.dir)
	if err != nil {
		return Suite{}, err
	}
	r := &folderReader{dir: f.dir, settings: map[string]string{}, left: mostBytes}
	for _, name := range layout.Settings {
		r.settings[name] = r.read(name)
	}
	abs, _ := filepath.Abs(f.dir) // it is only for a name
	s := Suite{Title: filepath.Base(abs), Files: f.Files, Rule: f.Rule, IsPackage: layout.IsPackage}
	limit := cmp.Or(r.setting("problem.yaml", "time_limit"), strings.TrimSpace(r.settings[".timelimit"]), "0")
	s.TimeLimit = cmp.Or(f.TimeLimit, time.Duration(r.number("the time limit", limit)*float64(time.Second)))
	if layout.IsPackage {
		r.readValidation(&s, layout)
	}
	s.Subtasks = r.subtasks(layout)
	for _, t := range layout.Tests {
		in := ready(strings.TrimSuffix(path.Base(t.Input), path.Ext(t.Input)), r.read(t.Input), r.read(t.Answer))
		switch i := slices.Index(layout.Subtasks, t.Subtask); {
		case i >= 0:
			s.Subtasks[i].Tests = append(s.Subtasks[i].Tests, in)
		case t.Sample:
			s.Samples = append(s.Samples, in)
		default:
			s.Tests = append(s.Tests, in)
		}
	}
	return s, cmp.Or(r.err, sharePoints(s.Subtasks))
}

func (r *folderReader) failf(format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf("%s: %s", r.dir, fmt.Sprintf(format, args...))
	}
}

// read returns a file's text, with the line ends that a judge's would have.
func (r *folderReader) read(name string) string {
	if r.err != nil {
		return ""
	}
	file, err := os.Open(filepath.Join(r.dir, filepath.FromSlash(name)))
	if r.err = err; err != nil {
		return ""
	}
	defer file.Close()
	var data strings.Builder
	_, r.err = io.Copy(&data, io.LimitReader(text.Decoder(file), r.left+1))
	if r.left -= int64(data.Len()); r.left < 0 {
		r.failf("the tests have more than %d MB", mostBytes>>20)
	}
	return text.UnixLines(data.String())
}

// setting returns the value of a key in a file of settings, at any depth, or "". The few that
// matter are words and numbers on one line, and a library for YAML would slow the link of every check.
func (r *folderReader) setting(name, key string) string {
	if r.settings[name] == "" {
		return ""
	}
	pattern := regexp.MustCompile(`(?m)^(?:[^#\n]*[\s{,])?` + key + `[ \t]*:[ \t]*(\[[^\]]*|[^#\n}]*)`)
	m := pattern.FindStringSubmatch(r.settings[name])
	if m == nil {
		return ""
	}
	return strings.TrimSpace(strings.NewReplacer(`"`, "", "'", "", "[", "", ", ", " ").Replace(m[1]))
}

func (r *folderReader) number(what, written string) float64 {
	n, err := strconv.ParseFloat(written, 64)
	if err != nil || !(n >= 0) || math.IsInf(n, 0) {
		r.failf("found %q for %s, expected a number, such as 2 or 0.5", written, what)
	}
	return n
}

// readValidation reads how a package's outputs are judged.
func (r *folderReader) readValidation(s *Suite, layout Layout) {
	kind := r.setting("problem.yaml", "validation") + " " + r.setting("problem.yaml", "type")
	for _, unsupported := range []string{"interactive", "multi-pass", "submit-answer", "custom score"} {
		if strings.Contains(kind, unsupported) {
			r.failf("problem.yaml says %q, expected a problem whose program reads one input and writes one output "+
				"that is right or wrong", unsupported)
		}
	}
	for _, name := range layout.Settings {
		for _, key := range []string{"validator_flags", "output_validator_flags", "output_validator_args"} {
			s.ValidatorFlags = append(s.ValidatorFlags, strings.Fields(r.setting(name, key))...)
		}
	}
	switch {
	case s.Rule != nil:
	case layout.Validator != "" || strings.Contains(kind, "custom"):
		s.Validator = filepath.Join(r.dir, cmp.Or(layout.Validator, "output_validators"))
	default:
		s.Rule = byWords(s.ValidatorFlags)
	}
}

// subtasks returns the groups, with their points and no tests yet.
func (r *folderReader) subtasks(layout Layout) (groups []Group) {
	var without []string
	for _, folder := range layout.Subtasks {
		legacy, newer := folder+"/testdata.yaml", folder+"/test_group.yaml"
		most := ""
		if bounds := strings.Fields(r.setting(legacy, "range")); len(bounds) == 2 && !strings.Contains(bounds[1], "inf") {
			most = bounds[1]
		}
		points := cmp.Or(most, r.setting(legacy, "accept_score"), r.setting(newer, "max_score"), r.setting(newer, "score"))
		if points == "" {
			points, without = "0", append(without, legacy)
		}
		groups = append(groups, Group{Name: path.Base(folder), Points: r.number("the points of "+folder, points)})
	}
	if len(without) > 0 && len(without) < len(groups) {
		r.failf("only some subtasks have points: write a line such as \"accept_score: 20\" in %s", without[0])
	}
	return groups
}
