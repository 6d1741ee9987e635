package handin

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// zipOf returns a zip of names and contents.
func zipOf(t *testing.T, files ...string) string {
	var b bytes.Buffer
	z := zip.NewWriter(&b)
	for i := 0; i < len(files); i += 2 {
		w, err := z.Create(files[i])
		if err == nil {
			_, err = w.Write([]byte(files[i+1]))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := z.Close(); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

// found returns "STUDENT: CONTENT OR ERROR" for each hand-in in a folder.
func found(t *testing.T, dir string) (lines []string) {
	isOutput := func(path string) bool { return filepath.Base(path) == "marks" }
	class, err := Find([]string{dir, dir}, "01-joc.md", isOutput)
	if err != nil {
		t.Fatal(err)
	}
	defer class.Close()
	for _, h := range class.HandIns {
		data, err := h.Read()
		if err != nil {
			data = []byte(err.Error())
		}
		lines = append(lines, strings.TrimSpace(h.Student+": "+string(data)+" "+h.Note))
	}
	for _, path := range class.Ignored {
		lines = append(lines, "ignored "+filepath.Base(path))
	}
	return lines
}

func TestStudents(t *testing.T) {
	for name, tt := range map[string]struct{ files, want []string }{
		"renamed": {
			[]string{
				"Ana.ipynb", "a", "bob.IPYNB.txt", "b", "01-joc-cleo.ipynb", "c", "dan.html", "", "data/one.in", "",
				".ipynb_checkpoints/Ana-checkpoint.ipynb", "", "marks/x.ipynb", "", "Zoe\u0308.ipynb", "z",
				"Eva_M_01-joc (1).ipynb", "e",
			},
			[]string{"01-joc-cleo: c", "Ana: a", "bob: b", "Eva_M: e", "Zoë: z", "ignored dan.html", "ignored one.in"},
		},
		"letters whose lower case has another length": {
			[]string{"İpek İnan.ipynb", "i", "ȺȺȺȺȺȺȺ.ipynb", "a"},
			[]string{"İpek İnan: i", "ȺȺȺȺȺȺȺ: a"},
		},
		"folders": {
			[]string{
				"ana/01-joc.ipynb", "a", "ana/01-joc-Copy1.ipynb", "a2", "ana/one.in", "",
				"bob/notebooks/01-joc (1).ipynb", "b", "cleo/01-joc.pdf", "", "dan.zip", zipOf(t, "01-joc.ipynb", "d"),
			},
			[]string{"ana: a", "ana: a2", "bob: b", "cleo: there is no notebook, only 01-joc.pdf", "dan: d"},
		},
		"nbgrader": {
			[]string{"ana/ps1/01-joc.ipynb", "a", "bob/ps1/01-joc.ipynb", "b"},
			[]string{"ana: a", "bob: b"},
		},
		"one name for all": {
			[]string{"ana/homework.ipynb", "a", "bob/homework.ipynb", "b"},
			[]string{"ana: a", "bob: b"},
		},
		"namesakes in two groups": {
			[]string{"a/ana/01-joc.ipynb", "1", "b/ana/01-joc.ipynb", "2", "a/bob.ipynb", "3", "b/cy.ipynb", "4"},
			[]string{"ana: 1", "ana: 2", "bob: 3", "cy: 4"},
		},
		"Moodle": {
			[]string{"class.zip", zipOf(t,
				"Ana Pop_11_assignsubmission_file/final.ipynb", "a", "Ana Pop_11_assignsubmission_file/one.in", "",
				"Ana Pop_12_assignsubmission_file_/01-joc.ipynb", "a2", "Ren\x82_13_assignsubmission_file_x.ipynb", "r",
				`Bob_14_assignsubmission_file\work.zip`, zipOf(t, "__MACOSX/._a.ipynb", "", "../../a.ipynb", "b"),
				"Cy_15_assignsubmission_onlinetext/onlinetext.html", "", "Di_16_assignsubmission_file/a.zip", "PK",
			)},
			[]string{
				"Ana Pop (11): a", "Ana Pop (12): a2", "Bob: b", "Cy: there is no notebook, only onlinetext.html",
				"Di: the zip is damaged: zip: not a valid zip file", "René: r",
			},
		},
		"Canvas": {
			[]string{"submissions.zip", zipOf(t,
				"popana_1234_99887_01-joc-1.ipynb", "a", "leebo_LATE_1235_99888_my_1.ipynb", "b")},
			[]string{"leebo: b Canvas says that it was late", "popana: a"},
		},
		"too large": {
			[]string{"ana.zip", zipOf(t, "01-joc.ipynb", strings.Repeat(" ", MaxFile+1)), "bob.zip", "not a zip"},
			[]string{"ana: it is larger than 32 MB", "bob: the zip is damaged: zip: not a valid zip file"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			for i := 0; i < len(tt.files); i += 2 {
				path := filepath.Join(dir, tt.files[i])
				if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
					t.Fatal(err)
				}
				if err := os.WriteFile(path, []byte(tt.files[i+1]), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if diff := cmp.Diff(tt.want, found(t, dir)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestLinksAreNotFollowed(t *testing.T) {
	dir := t.TempDir()
	if err := os.Symlink(os.Args[0], filepath.Join(dir, "ana.ipynb")); err != nil {
		t.Skip("no symbolic links here:", err)
	}
	if got := found(t, dir); len(got) != 1 || got[0] != "ana: it is a link or a device, and not a file" {
		t.Errorf("found %.200q", got)
	}
}
