package jupyter_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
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

// executeLessons runs every lesson with nbconvert, and returns the results.
func (u user) executeLessons() (lessons []*ipynb.Notebook) {
	u.t.Helper()
	testenv.Tool(u.t, "jupyter-nbconvert")
	u.run(testenv.Binary(u.t), "new", "course")
	paths, _ := filepath.Glob(filepath.Join(u.dir, "course", "*.ipynb"))
	if len(paths) == 0 {
		u.t.Fatal("there are no lessons")
	}
	u.run("jupyter", append([]string{"nbconvert", "--execute", "--inplace"}, paths...)...)
	for _, path := range paths {
		nb, err := ipynb.ReadFile(path)
		if err != nil {
			u.t.Fatal(err)
		}
		if info, err := os.Stat(path); err != nil || info.Size() >= 1e6 {
			u.t.Errorf("%s is %d bytes with its outputs, want under 1 MB", filepath.Base(path), info.Size())
		}
		if len(figures(nb)) == 0 {
			u.t.Errorf("%s shows no figure", filepath.Base(path))
		}
		lessons = append(lessons, nb)
	}
	return lessons
}

// figures returns the HTML of a notebook's charts and explorers.
func figures(nb *ipynb.Notebook) (all []string) {
	for _, c := range nb.Cells {
		for _, o := range c.Outputs {
			if html := o.Data.Text("text/html"); strings.Contains(html, "<gridbook-") {
				all = append(all, html)
			}
		}
	}
	return all
}

func TestNbconvertRunsEveryLesson(t *testing.T) {
	t.Parallel()
	newUser(t).executeLessons()
}

func TestLessonsGiveTheSameFiguresOnGoNB(t *testing.T) {
	if _, err := exec.LookPath("gonb"); err != nil {
		t.Skip("needs gonb on PATH")
	}
	t.Parallel()
	ours := newUser(t).executeLessons()
	for i, theirs := range newUser(t, "--gonb").executeLessons() {
		name, got, want := filepath.Base(theirs.Name), figures(theirs), figures(ours[i])
		if theirs.Setting("kernelspec", "display_name") == ours[i].Setting("kernelspec", "display_name") &&
			theirs.Setting("language_info", "codemirror_mode") == ours[i].Setting("language_info", "codemirror_mode") {
			t.Errorf("%s did not run on GoNB", name)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: GoNB's %d figures differ from gridbook's %d", name, len(got), len(want))
		}
		t.Logf("%s: %d figures", name, len(got))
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
