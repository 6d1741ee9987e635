package course

import (
	"encoding/base64"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
)

var (
	solution = regexp.MustCompile(`(?s)BEGIN SOLUTION[^\n]*\n(.*?)\n[^\n]*END SOLUTION`)
	download = regexp.MustCompile(`download="[^>]* href="data:[^,"]*;base64,([^"]*)"`)
	tag      = regexp.MustCompile(`</?[a-z][^<>]*>`)
	notWord  = regexp.MustCompile(`[^\pL\pN]+`)
)

// essence keeps only letters and digits, which no highlighting or escaping changes.
func essence(s string) string { return notWord.ReplaceAllString(s, "") }

// secrets returns the lines of a lesson's solutions, but for those that are too
// short to tell anything or that the lesson itself has too.
func (l lesson) secrets(t *testing.T) []string {
	t.Helper()
	var public strings.Builder
	solutions := map[string]string{}
	for _, c := range l.source.Cells {
		if c.HasTag("solution") {
			solutions[c.ID] = c.Source
			continue
		}
		public.WriteString(essence(solution.ReplaceAllString(c.Source, "")))
		for _, m := range solution.FindAllStringSubmatch(c.Source, -1) {
			solutions[c.ID] += m[1] + "\n"
		}
	}
	var secrets []string
	for id, text := range solutions {
		before := len(secrets)
		for line := range strings.Lines(text) {
			if line = essence(line); len(line) >= 15 && !strings.Contains(public.String(), line) {
				secrets = append(secrets, line)
			}
		}
		if len(secrets) == before {
			t.Errorf("%s: all of the solution in cell %s is elsewhere in the lesson", l.name, id)
		}
	}
	return secrets
}

func notebookText(t *testing.T, data []byte) string {
	t.Helper()
	nb, err := ipynb.Parse("notebook", data)
	if err != nil {
		t.Fatal(err)
	}
	var b strings.Builder
	for _, c := range nb.Cells {
		b.WriteString(c.Source + shown(&c, "text/plain") + shown(&c, "text/html"))
	}
	return b.String() + string(data)
}

// holds checks that a teacher's file has every secret, which shows that the
// search can find them, and that a student's has none.
func holds(t *testing.T, e edition.Edition, file, text string, secrets []string) {
	t.Helper()
	text = essence(text)
	for _, secret := range secrets {
		if found := strings.Contains(text, secret); found != (e == edition.Teacher) {
			t.Errorf("%s's %s: holds %q is %v", e, file, secret, found)
		}
	}
}

func gridbook(t *testing.T, dir string, args ...string) {
	t.Helper()
	cmd := exec.Command(testenv.Binary(t), args...)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("gridbook %s: %v\n%s", strings.Join(args, " "), err, out)
	}
}

func read(t *testing.T, elem ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(elem...))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestHandedOutNotebooksHoldNoSolution(t *testing.T) {
	for _, e := range []edition.Edition{edition.Teacher, edition.Student} {
		dir := t.TempDir()
		gridbook(t, testenv.Root(), "new", dir, "--edition", string(e))
		for _, l := range lessons(t) {
			holds(t, e, l.name+".ipynb", notebookText(t, read(t, dir, l.name+".ipynb")), l.secrets(t))
		}
	}
}

func TestPagesAreSmallAndHoldNoSolution(t *testing.T) {
	t.Parallel()
	testenv.Assets(t)
	for _, e := range []edition.Edition{edition.Teacher, edition.Student} {
		site := t.TempDir()
		gridbook(t, testenv.Root(), "export", "-o", site, "--edition", string(e))
		for _, l := range lessons(t) {
			secrets := l.secrets(t)
			page := string(read(t, site, l.name+".html"))
			if len(page) > 4_500_000 {
				t.Errorf("%s's %s.html has %d bytes, want at most 4.5 MB", e, l.name, len(page))
			}
			holds(t, e, l.name+".html", html.UnescapeString(tag.ReplaceAllString(page, "")), secrets)
			if e == edition.Student {
				holds(t, e, l.name+".html's markup", html.UnescapeString(page), secrets)
				holds(t, e, "index.html", string(read(t, site, "index.html")), secrets)
			}
			if drawn := strings.Contains(page, `"The answer"`); l.name == "04-your-own-boards" &&
				drawn != (e == edition.Teacher) {
				t.Errorf("%s's worksheet: shows the answer is %v", e, drawn)
			}

			link := download.FindStringSubmatch(page)
			if link == nil {
				t.Fatalf("%s.html has no download", l.name)
			}
			notebook, err := base64.StdEncoding.DecodeString(html.UnescapeString(link[1]))
			if err != nil {
				t.Fatal(err)
			}
			holds(t, e, "download of "+l.name, notebookText(t, notebook), secrets)
		}
	}
}
