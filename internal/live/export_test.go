package live_test

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"

	"golang.org/x/tools/txtar"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/live"
)

// In this course, each thing that students must not get holds the word SECRET.
const course = `
-- go.mod --
module course.example

go 1.26
-- words/words.go --
package words

func Public() string { return "PUBLIC-package" }

func Answer() string {
	// BEGIN SOLUTION
	return "SECRET-package"
	// END SOLUTION
}
-- key/key.go --
package key

func Key() string { return "SECRET-import" }
-- board.txt --
PUBLIC-data
# BEGIN SOLUTION
SECRET-data
# END SOLUTION
-- answers.txt --
SECRET-file
-- lesson.md --
---
jupyter:
  gridbook: {hidden-files: [key, answers.txt]}
---
# Lesson

~~~go
func answer() string {
	// BEGIN SOLUTION
	data, _ := os.ReadFile("answers.txt")
	return "SECRET-cell" + key.Key() + string(data)
	// END SOLUTION
}
~~~

~~~go
%%
data, _ := os.ReadFile("board.txt")
fmt.Println(len(data), len(words.Public()))
~~~
`

func TestExport(t *testing.T) {
	testenv.Assets(t)
	testenv.ModuleGraph(t)
	binary := testenv.Binary(t)
	newCourse := func() string {
		dir := t.TempDir()
		files, err := txtar.FS(txtar.Parse([]byte(strings.ReplaceAll(course, "~~~", "```"))))
		testenv.Must(t, err)
		testenv.Must(t, os.CopyFS(dir, files))
		return dir
	}
	export := func(dir string, args ...string) (site map[string][]byte, stderr string) {
		t.Helper()
		cmd := exec.Command(binary, append([]string{"export", "lesson.md"}, args...)...)
		var messages strings.Builder
		cmd.Dir, cmd.Stderr = dir, &messages
		if err := cmd.Run(); err != nil {
			t.Fatalf("%v\n%s", err, &messages)
		}
		return readSite(t, filepath.Join(dir, "site")), messages.String()
	}
	marker := regexp.MustCompile(`(PUBLIC|SECRET)-(package|import|data|file|cell)`)
	marks := func(site map[string][]byte) string {
		found := map[string]bool{}
		for _, data := range unpack(t, site) {
			for _, mark := range marker.FindAll(data, -1) {
				found[string(mark)] = true
			}
		}
		return strings.Join(slices.Sorted(maps.Keys(found)), " ")
	}

	dir := newCourse()
	teacher, _ := export(dir, "--live")
	const public = "PUBLIC-data PUBLIC-package"
	const secret = "SECRET-cell SECRET-data SECRET-file SECRET-import SECRET-package"
	if got, want := marks(teacher), public+" "+secret; got != want {
		t.Errorf("the teacher's site has %s, want %s", got, want)
	}
	student, stderr := export(dir, "--live", "--edition=student")
	if got := marks(student); got != public || strings.Contains(stderr, "--live") {
		t.Errorf("the student's site, over the teacher's, has %s, want %s; stderr: %q", got, public, stderr)
	}

	total := 0
	for name, data := range student {
		if filepath.Dir(name) == live.Folder {
			total += len(data)
		}
		if len(data) >= 20e6 {
			t.Errorf("%s is %d bytes, want under 20 MB", name, len(data))
		}
	}
	if total > 40e6 {
		t.Errorf("the folder %s is %d bytes, want at most 40 MB", live.Folder, total)
	}

	if again, _ := export(newCourse(), "--live", "--edition=student"); !maps.EqualFunc(student, again, bytes.Equal) {
		t.Error("the same course in another folder gives other bytes")
	}
	plain, stderr := export(dir, "--edition=student")
	if len(plain) != 2 || !strings.Contains(stderr, "--live") {
		t.Errorf("an export without --live left %q, and said %q", slices.Sorted(maps.Keys(plain)), stderr)
	}
}

func readSite(t *testing.T, dir string) map[string][]byte {
	site := map[string][]byte{}
	testenv.Must(t, filepath.WalkDir(dir, func(path string, entry os.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			site[strings.TrimPrefix(path, dir+string(filepath.Separator))], err = os.ReadFile(path)
		}
		return err
	}))
	return site
}

// unpack returns a site's pages, and the files in its lessons' parts. The other parts
// are made before any lesson is read.
func unpack(t *testing.T, site map[string][]byte) (files [][]byte) {
	piece := regexp.MustCompile(`size: (\d+), text: "([^"]*)"`)
	for name, data := range site {
		if filepath.Ext(name) == ".html" {
			files = append(files, data)
		}
		if !strings.HasPrefix(filepath.Base(name), "lesson-") {
			continue
		}
		units := make([]uint16, len(data)/2)
		_, err := binary.Decode(data, binary.LittleEndian, units)
		testenv.Must(t, err)
		for _, m := range piece.FindAllStringSubmatch(string(utf16.Decode(units)), -1) {
			var zipped []byte
			var flip rune
			for _, unit := range m[2] {
				if unit == 0xe000 {
					flip = 0x4000
					continue
				}
				zipped, flip = binary.LittleEndian.AppendUint16(zipped, uint16(unit^flip)), 0
			}
			size, _ := strconv.Atoi(m[1])
			r, err := gzip.NewReader(bytes.NewReader(zipped[:size]))
			testenv.Must(t, err)
			content, err := io.ReadAll(r)
			testenv.Must(t, err)
			files = append(files, content)
		}
	}
	return files
}
