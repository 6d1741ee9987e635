package jupyter_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/dev/testenv/jupyterlab"
	"gridbook/internal/notebook/ipynb"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// A user has Jupyter, and gridbook's kernel registered with it.
type user struct {
	t   *testing.T
	dir string
	env []string
}

// newUser registers the kernel from a binary that is then deleted, as one of
// "go run" is.
func newUser(t *testing.T, installFlags ...string) user {
	testenv.Tool(t, "jupyter")
	testenv.Assets(t)
	home := filepath.Join(t.TempDir(), "José's home")
	u := user{t, t.TempDir(), append(os.Environ(), jupyterlab.Env(home)...)}
	binary, err := os.ReadFile(testenv.Binary(t))
	if err != nil {
		t.Fatal(err)
	}
	temporary := filepath.Join(t.TempDir(), "gridbook.exe")
	if err := os.WriteFile(temporary, binary, 0o755); err != nil {
		t.Fatal(err)
	}
	u.run(temporary, append([]string{"kernel", "install"}, installFlags...)...)
	if err := os.Remove(temporary); err != nil {
		t.Fatal(err)
	}
	return u
}

func (u user) run(program string, args ...string) string {
	u.t.Helper()
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = u.dir, u.env
	out, err := cmd.CombinedOutput()
	if err != nil {
		u.t.Fatalf("%s: %v\n%s", cmd, err, out)
	}
	return string(out)
}

// python runs the Python that Jupyter is installed in, which must have a module.
func (u user) python(module string, args ...string) string {
	u.t.Helper()
	besideJupyter := filepath.Join(filepath.Dir(testenv.Tool(u.t, "jupyter")), "python3")
	python := testenv.Tool(u.t, besideJupyter, "python3", "python")
	if exec.Command(python, "-c", "import "+module).Run() != nil {
		testenv.Missing(u.t, "needs %s in %s", module, python)
	}
	return u.run(python, args...)
}

func TestJupyterKernelTest(t *testing.T) {
	t.Parallel()
	script, err := filepath.Abs(filepath.Join("testdata", "conformance.py"))
	if err != nil {
		t.Fatal(err)
	}
	out := newUser(t).python("jupyter_kernel_test", "-B", script)
	if !strings.Contains(out, "Ran 11 tests") || strings.Contains(out, "skipped") {
		t.Errorf("want all eleven tests run:\n%s", out)
	}
}

func TestRunWritesValidNotebooks(t *testing.T) {
	t.Parallel()
	testenv.Tool(t, "jupyter")
	u := user{t, t.TempDir(), os.Environ()}
	var cells []ipynb.Cell
	for _, source := range []string{
		"", "const declared = 1", "6 * 7", "%%\nfmt.Println(\"out\")\nfmt.Fprintln(os.Stderr, \"err\\xff\")",
		"%%\ndisplay.Markdown(\"*é*\")", "%%\npanic(1)", "func {", "%help",
	} {
		cells = append(cells, ipynb.Cell{Type: ipynb.Code, Source: source})
	}
	data, err := ipynb.New(cells...).Marshal()
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(u.dir, "kinds.ipynb"), data, 0o644); err != nil {
		t.Fatal(err)
	}
	u.run(testenv.Binary(t), "run", "--allow-errors", "kinds.ipynb")
	u.run(testenv.Binary(t), "run", filepath.Join(testenv.Root(), "notebooks", "01-joc.ipynb"), "-o", "lesson.ipynb")

	// Warnings count, since nbformat only warns of what it can mend.
	const validate = `import json, pathlib, sys, nbformat
for path in sys.argv[1:]:
    notebook = json.loads(pathlib.Path(path).read_bytes())
    nbformat.validate(notebook)
    print(*sorted({o["output_type"] for c in notebook["cells"] for o in c.get("outputs", [])}))`
	out := u.python("nbformat", "-W", "error", "-c", validate, "kinds.out.ipynb", "lesson.ipynb")
	if !strings.HasPrefix(out, "display_data error execute_result stream") {
		t.Errorf("want every kind of output validated, got %s", out)
	}
}
