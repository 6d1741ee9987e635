package contest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

// describe returns the tests of a folder that has some files, each "NAME" or "NAME=TEXT", or its error.
func describe(t *testing.T, files string) string {
	folder := fstest.MapFS{}
	for file := range strings.SplitSeq(files, " | ") {
		name, text, _ := strings.Cut(file, "=")
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	dir := filepath.Join(t.TempDir(), "tests")
	if err := os.CopyFS(dir, folder); err != nil {
		t.Fatal(err)
	}
	s, err := SuiteOf(In(dir), 0)
	if err != nil {
		return err.Error()
	}
	names := func(inputs []Input) (list []string) {
		for _, in := range inputs {
			list = append(list, in.Name+in.Text()+in.Answer())
		}
		return list
	}
	text := fmt.Sprint("samples ", names(s.Samples), " tests ", names(s.Tests))
	for _, g := range s.Subtasks {
		text += fmt.Sprintf(" %s:%v%v", g.Name, g.Points, names(g.Tests))
	}
	return fmt.Sprint(text, " limit ", s.TimeLimit, " flags ", s.ValidatorFlags)
}

func TestFolders(t *testing.T) {
	const sample = "data/sample/s.in | data/sample/s.ans | "
	for files, want := range map[string]string{
		"10.in | 10.out | 2.in | 2.ok | sample1.in | sample1.ans | a.out": "samples [sample1] tests [2 10] ",
		"1.IN | 1.OK=right | 1.out=mine | ._2.in":                         "tests [1right]",
		"1.in=\ufeffa\r\nb\r\n | 1.out=\xff\xfec\x00":                     "tests [1a\nb\nc]",
		"a/1.in | a/1.ok | b/x/1.in | b/x/1.ok | c/notes.txt":             "tests [] a:50[1] b:50[1] limit",
		"secret/sample.in | secret/sample.ok | secret/g/withheld.txt":     "samples [] tests [sample] g:100[]",

		sample + "data/secret/g/1.in | data/secret/g/1.ans | data/secret/g/testdata.yaml=accept_score: 1\nrange: '0 7.5' # all | " +
			"data/secret/h/1.in | data/secret/h/1.ans | data/secret/h/test_group.yaml=max_score: 3 | data/invalid_input/1.in": "samples [s] tests [] g:7.5[1] h:3[1]",
		sample + "problem.yaml=# time_limit: 9\r\nlimits: {time_limit: 1.5}\r\nvalidator_flags: float_tolerance 1e-6": "limit 1.5s flags [float_tolerance 1e-6]",
		sample + ".timelimit=2\n": "limit 2s",

		sample + ".timelimit=2,5":                                             `found "2,5" for the time limit`,
		sample + "problem.yaml=validation: custom interactive":                `problem.yaml says "interactive"`,
		"a/1.in | a/1.ok | a/testdata.yaml=accept_score: 3 | b/1.in | b/1.ok": "in b/testdata.yaml",
		"1.in | 2.in | 2.ok":                                                  "1.in has no answer",
		"1.ok":                                                                "1.ok has no input",
		"notes.txt":                                                           "found no test",
	} {
		if got := describe(t, files); !strings.Contains(got, want) {
			t.Errorf("%q:\ngot  %q\nwant %q", files, got, want)
		}
	}
}
