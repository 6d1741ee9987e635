package runner_test

import (
	"bytes"
	"os/exec"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/engine/native"
	"gridbook/internal/notebook/ipynb"
	"gridbook/internal/notebook/runner"
)

func TestMain(m *testing.M) { testenv.Main(m) }

func code(source string) ipynb.Cell { return ipynb.Cell{Type: ipynb.Code, Source: source} }

func TestRecordsEveryKindOfOutput(t *testing.T) {
	nb := ipynb.New(
		code("%%\nfor i := range 3 {\n\tfmt.Print(i)\n\tfmt.Fprint(os.Stderr, -i)\n"+
			"\ttime.Sleep(30 * time.Millisecond)\n}"),
		ipynb.Cell{Type: ipynb.Markdown, Source: "Prose is not counted."},
		code("%%\nfmt.Print(\"before\")\ndisplay.HTML(\"<b>rich</b>\")\nfmt.Print(\"after\")"),
		code("6 * 7"),
		code("%%\npanic(\"no\")"),
	)
	result, err := runner.Run(t.Context(), nb, runner.Options{
		Engine:      native.Config{Library: testenv.Library(t), Dir: t.TempDir()},
		AllowErrors: true,
	})
	if err != nil {
		t.Fatal(err)
	}

	var got [][]string
	for _, c := range result.Cells {
		var outputs []string
		for _, o := range c.Outputs {
			outputs = append(outputs, o.Type+" "+o.Name+o.ErrorName+" "+o.Text+o.Data.Text("text/html"))
		}
		got = append(got, outputs)
	}
	want := [][]string{
		{"stream stdout 012", "stream stderr 0-1-2"},
		nil,
		{"stream stdout before", "display_data  <b>rich</b>", "stream stdout after"},
		{"execute_result  "},
		{"error Panic "},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("(-want +got):\n%s", diff)
	}
	if o := result.Cells[3].Outputs[0]; o.Data.Text("text/plain") != "42" || o.ExecutionCount != 3 {
		t.Errorf("the third cell's result is %+v", o)
	}
	if nb.Cells[0].Outputs != nil {
		t.Error("the notebook that was given has changed")
	}

	t.Run("nbformat accepts it", func(t *testing.T) {
		testenv.Tool(t, "jupyter")
		data, err := result.Marshal()
		if err != nil {
			t.Fatal(err)
		}
		cmd := exec.Command(testenv.Tool(t, "python", "python3"), "-W", "error", "-c",
			"import json, sys, nbformat; nbformat.validate(json.load(sys.stdin))")
		cmd.Stdin = bytes.NewReader(data)
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Errorf("%v\n%s", err, out)
		}
	})
}
