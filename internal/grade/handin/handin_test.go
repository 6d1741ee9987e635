package handin

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"hash/crc32"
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

// found returns "NAME: CONTENT OR ERROR NOTES ~OTHERS" for each hand-in in a folder.
func found(t *testing.T, dir string) (lines []string) {
	class, err := Find([]string{dir, dir}, func(path string) bool { return filepath.Base(path) == "marks" })
	if err != nil {
		t.Fatal(err)
	}
	defer class.Close()
	isOther := func(f *File) bool {
		data, _ := f.Read()
		return string(data) == "other"
	}
	handIns, ignored := class.HandIns("01-joc.md", isOther)
	for i, others := range MayBeOneStudent(handIns) {
		h := handIns[i]
		data, err := h.Read()
		if err != nil {
			data = []byte(err.Error())
		}
		line := strings.Join(append([]string{h.Name + ":", string(data)}, h.Notes...), " ")
		for _, other := range others {
			line += " ~" + handIns[other].Name
		}
		lines = append(lines, line)
	}
	for _, path := range ignored {
		lines = append(lines, "ignored "+filepath.Base(path))
	}
	return lines
}

func TestStudents(t *testing.T) {
	const only = ": there is no notebook, only "
	for name, tt := range map[string]struct{ files, want []string }{
		"renamed": {
			[]string{
				"Ana.ipynb", "a", "Ana.pdf", "", "bob.IPYNB.txt", "b", "01-joc-cleo.ipynb", "c", "dan.html", "",
				".ipynb_checkpoints/Ana-checkpoint.ipynb", "", "marks/x.ipynb", "", "Zoe\u0308.ipynb", "z",
				"Eva_M_01-joc (1).ipynb", "e", "data/one.in", "", "hw1_2026_1234_Ion.ipynb", "i", "Lost.ipynb", "other",
			},
			[]string{
				"01-joc-cleo: c", "Ana: a", "bob: b", "dan" + only + "dan.html", "Eva_M: e", "hw1_2026_1234_Ion: i",
				"Lost: other", "Zoë: z", "ignored one.in",
			},
		},
		"letters whose lower case has another length": {
			[]string{"İpek İnan.ipynb", "i", "ȺȺȺȺȺȺȺ.ipynb", "a"},
			[]string{"İpek İnan: i", "ȺȺȺȺȺȺȺ: a"},
		},
		"folders": {
			[]string{
				"ana/01-joc.ipynb", "a", "ana/01-joc-Copy1.ipynb", "a2", "ana/one.in", "", "ana/notes.txt", "",
				"cleo/01-joc.pdf", "", "dan.zip", zipOf(t, "01-joc.ipynb", "d", "00-tour.ipynb", "other"),
				"Dana.zip", zipOf(t, "homework/01-joc.ipynb", "da"), "Gus/final.ipynb", "g",
				"Eva.zip", zipOf(t, "a.in", ""),
				"Ion/one.ipynb", "1", "Ion/two.ipynb", "2",
			},
			[]string{
				"ana/01-joc: a ~ana/01-joc-Copy1", "ana/01-joc-Copy1: a2 ~ana/01-joc", "cleo" + only + "01-joc.pdf",
				"dan: d passed over, as not this lesson: 00-tour.ipynb", "Dana/homework: da",
				"Eva: the zip has no notebook", "Gus/final: g", "Ion/one: 1 ~Ion/two", "Ion/two: 2 ~Ion/one",
			},
		},
		"alone": {[]string{"Gus/final.ipynb", "g"}, []string{"Gus/final: g"}},
		"nbgrader": {
			[]string{"ana/ps1/01-joc.ipynb", "a", "bob/ps1/01-joc.ipynb", "b"},
			[]string{"ana: a", "bob: b"},
		},
		"one name for all, and a late file": {
			[]string{
				"9A/ana/ps1/work.ipynb", "a", "9A/bob/ps1/work.ipynb", "b", "9A/cy/ps1/work.ipynb", "c",
				"9A/late/Zoe.ipynb", "z",
			},
			[]string{"ana: a", "bob: b", "cy: c", "late/Zoe: z"},
		},
		"namesakes in two groups": {
			[]string{"9A/Ana.ipynb", "1", "9B/Ana.ipynb", "2", "9B/Bob.pdf", ""},
			[]string{"9A/Ana: 1 ~9B/Ana", "9B/Ana: 2 ~9A/Ana", "9B/Bob" + only + "Bob.pdf"},
		},
		"late": {
			[]string{"Horia.ipynb", "1", "late/Horia.ipynb", "2", "late/Zoe.ipynb", "z", "007.ipynb", "b", "7.ipynb", "s"},
			[]string{"007: b", "7: s", "Horia: 1 ~late/Horia", "late/Horia: 2 ~Horia", "late/Zoe: z"},
		},
		"versions": {
			[]string{
				"Ana/Lab 1/01-joc.ipynb", "a", "Ion/Lab 1/01-joc.ipynb", "1", "Ion/Lab 1/Version 2/01-joc.ipynb", "2",
			},
			[]string{"Ana: a", "Ion: 1 ~Ion/Version 2", "Ion/Version 2: 2 ~Ion"},
		},
		"Moodle": {
			[]string{"class.zip", zipOf(t,
				"Ana Pop_11_assignsubmission_file/final.ipynb", "a", "Ana Pop_11_assignsubmission_file/one.in", "",
				"Ana Pop_12_assignsubmission_file_/01-joc.ipynb", "a2", "Ren\x82_13_assignsubmission_file_x.ipynb", "r",
				`Bob_14_assignsubmission_file\work.zip`, zipOf(t, "__MACOSX/._a.ipynb", "", "../../a.ipynb", "b"),
				"Cy_15_assignsubmission_onlinetext/onlinetext.html", "", "Di_16_assignsubmission_file/a.zip", "PK",
				"Default group_assignsubmission_file/a.ipynb", "1", "Default group_assignsubmission_file/b.ipynb", "2",
			), "late/bob.ipynb", "l"},
			[]string{
				"Ana Pop (11): a", "Ana Pop (12): a2", "Bob: b ~late/bob", "Cy" + only + "onlinetext.html",
				"Default group/a: 1 ~Default group/b", "Default group/b: 2 ~Default group/a",
				"Di: the zip is damaged: zip: not a valid zip file", "late/bob: l ~Bob",
				"René: r the name may be garbled, since the file's name was not saved as Unicode",
			},
		},
		"Canvas": {
			[]string{"submissions.zip", zipOf(t,
				"popana_1234_99887_01-joc-1.ipynb", "a", "leebo_LATE_1235_99888_my_1.ipynb", "b",
				"group2_7_12_x.ipynb", "g", "roecy_2026_text.html", "", "иванов_LATE_1237_link.html", "")},
			[]string{
				"group2: g", "leebo: b Canvas says that it was late", "popana: a",
				"roecy" + only + "roecy_2026_text.html",
				"иванов" + only + "иванов_LATE_1237_link.html Canvas says that it was late",
			},
		},
		"Canvas, anonymous": {
			[]string{"LATE_anon_Q7w2e_9002_a.ipynb", "a", "anon_12345_9003_a.ipynb", "b"},
			[]string{"anon_12345: b", "anon_Q7w2e: a Canvas says that it was late"},
		},
		"not Canvas": {
			[]string{"lab_2026_1234_Ana.ipynb", "a", "lab_2026_1235_Bob.ipynb", "b"},
			[]string{"lab_2026_1234_Ana: a", "lab_2026_1235_Bob: b"},
		},
		"Blackboard": {
			[]string{
				"Lab_1_apop_attempt_2026-01-15-10-30-00.txt", "", "Lab_1_apop_attempt_2026-01-15-10-30-00_a.ipynb", "a",
				"Lab_1_b_pop_attempt_2026-01-15-11-00-00.txt", "", "Lab_1_b_pop_attempt_2026-01-15-11-00-00_b.pdf", "",
			},
			[]string{"apop: a", "b_pop" + only + "Lab_1_b_pop_attempt_2026-01-15-11-00-00_b.pdf"},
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

func TestUnicodePath(t *testing.T) {
	const old, name = "\xb8tefan.ipynb", "Ştefan.ipynb" // in code page 852
	field := func(of string) []byte {
		b := []byte{0x55, 0x54, 1, 0, 0, 0x75, 0x70, byte(5 + len(name)), 0, 1} // after another field
		return append(binary.LittleEndian.AppendUint32(b, crc32.ChecksumIEEE([]byte(of))), name...)
	}
	for _, tt := range []struct {
		extra []byte
		want  string
		sure  bool
	}{
		{field(old), name, true},
		{field("renamed since"), "╕tefan.ipynb", false},
		{field(old)[:11], "╕tefan.ipynb", false},
	} {
		got, sure := entryName(&zip.File{FileHeader: zip.FileHeader{Name: old, Extra: tt.extra}})
		if got != tt.want || sure != tt.sure {
			t.Errorf("with % x, got %q and %v", tt.extra, got, sure)
		}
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
