package jupyter_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/dev/testenv/jupyterlab"
	"gridbook/internal/notebook/ipynb"
)

// execute runs the notebooks of a folder with nbconvert, and returns the results.
func (u user) execute(folder string, flags ...string) (notebooks []*ipynb.Notebook) {
	u.t.Helper()
	testenv.Tool(u.t, "jupyter-nbconvert")
	paths, _ := filepath.Glob(filepath.Join(u.dir, folder, "*.ipynb"))
	if len(paths) == 0 {
		u.t.Fatal("there are no notebooks")
	}
	u.run("jupyter", slices.Concat([]string{"nbconvert", "--execute", "--inplace"}, flags, paths)...)
	for _, path := range paths {
		nb, err := ipynb.ReadFile(path)
		check(u.t, err)
		if info, err := os.Stat(path); err != nil || info.Size() >= 1e6 {
			u.t.Errorf("%s is %d bytes with its outputs, want under 1 MB", filepath.Base(path), info.Size())
		}
		notebooks = append(notebooks, nb)
	}
	return notebooks
}

// shown returns the HTML of a notebook's displays that hold some text.
func shown(nb *ipynb.Notebook, text string) (all []string) {
	for _, c := range nb.Cells {
		for _, o := range c.Outputs {
			if html := o.Data.Text("text/html"); html != "" && strings.Contains(html, text) {
				all = append(all, html)
			}
		}
	}
	return all
}

func printed(c ipynb.Cell) (text string) {
	for _, o := range c.Outputs {
		text += o.Text
	}
	return text
}

// What the HTML of figures and of verdicts holds.
const (
	figure  = "<gridbook-"
	verdict = `class="gridbook-check`
)

var (
	gonbCaveat = regexp.MustCompile(` GoNB checked the last version of [^<]*`)
	traceHint  = regexp.MustCompile(`<div class="gridbook-watch".*?</div>`)
)

// newGoNBUser has a clone of the project, GoNB's own kernel, and nothing of gridbook's installed.
func newGoNBUser(t *testing.T) user {
	testenv.Tool(t, "jupyter")
	tools := testenv.BuildGoNB(t)
	env := append(os.Environ(), "PATH="+tools+string(os.PathListSeparator)+os.Getenv("PATH"))
	u := user{t, filepath.Join(t.TempDir(), "my clone"), append(env, jupyterlab.Env(t.TempDir())...)}
	check(t, os.CopyFS(u.dir, testenv.Source(t)))
	u.run(filepath.Join(tools, "gonb"), "--install", "--force_deps") // without gopls
	return u
}

func TestLessonsRunOnBothKernels(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.run(testenv.Binary(t), "new", "course")
	ours := u.execute("course")
	for _, nb := range ours {
		if shown(nb, figure) == nil || shown(nb, verdict) == nil {
			t.Errorf("%s shows no figure or no verdict", filepath.Base(nb.Name))
		}
	}

	t.Run("GoNB", func(t *testing.T) {
		for i, theirs := range newGoNBUser(t).execute("notebooks", "--ExecutePreprocessor.kernel_name=gonb") {
			name := filepath.Base(theirs.Name)
			// GoNB does not know %trace, and runs such a cell as it would without.
			for j, c := range theirs.Cells {
				if got, want := printed(c), printed(ours[i].Cells[j]); strings.HasPrefix(c.Source, "%trace") &&
					(want == "" || !strings.Contains(got, want)) {
					t.Errorf("%s: a traced cell prints %q on GoNB, and %q on gridbook", name, got, want)
				}
			}
			isTrace := func(html string) bool { return strings.Contains(html, "gridbook-trace") }
			if got, want := shown(theirs, figure), slices.DeleteFunc(shown(ours[i], figure), isTrace); !slices.Equal(got, want) {
				t.Errorf("%s: GoNB's %d figures differ from gridbook's %d", name, len(got), len(want))
			}
			verdicts := shown(theirs, verdict)
			for j, html := range verdicts {
				if verdicts[j] = gonbCaveat.ReplaceAllString(html, ""); verdicts[j] == html {
					t.Errorf("%s: a verdict does not say what GoNB checked: %s", name, html)
				}
			}
			want := shown(ours[i], verdict)
			for j, html := range want {
				want[j] = traceHint.ReplaceAllString(html, "")
			}
			if diff := cmp.Diff(want, verdicts); diff != "" {
				t.Errorf("%s: verdicts (-gridbook +GoNB):\n%s", name, diff)
			}
		}
	})
}
