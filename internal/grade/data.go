package grade

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"hash"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"

	"gridbook/internal/cell"
	"gridbook/internal/grade/sandbox"
	"gridbook/internal/host/library"
	"gridbook/internal/notebook/assignment"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/handout"
	"gridbook/internal/notebook/runner"
)

// newExaminer lays out the lesson's data, and names all that outcomes depend on besides code.
func (m *marker) newExaminer(ctx context.Context, box *sandbox.Box, catalog cell.Catalog) (*examiner, error) {
	libraryHash, err := library.SourceHash(m.Engine.Library, library.Public...)
	if err != nil {
		return nil, err
	}
	x := &examiner{box: box, limit: m.Limit, seed: m.lesson.Seed(), keep: runner.Keeps(m.teacher)}
	x.packages = m.lesson.Packages(catalog)
	h := sha256.New()
	fmt.Fprintln(h, m.Engine.Version, runtime.Version(), libraryHash, x.limit, x.seed, x.keep)

	// What a public check prints reaches the student, so it gets only what students have.
	var public, all map[string][]byte
	if x.publicData, public, err = m.layOut(ctx, box, edition.Student, h); err != nil {
		return nil, err
	}
	if x.hiddenData, all, err = m.layOut(ctx, box, edition.Teacher, h); err != nil {
		return nil, err
	}
	for name, data := range all {
		// The two may have different roots.
		fromLesson, _ := filepath.Rel(x.hiddenData.Dir, name)
		if given, ok := public[path.Join(x.publicData.Dir, filepath.ToSlash(fromLesson))]; !ok || !bytes.Equal(given, data) {
			x.secretFiles = append(x.secretFiles, name)
		}
	}
	x.store = store{dir: filepath.Join(m.Out, stateDir), salt: string(h.Sum(nil))}
	return x, nil
}

// layOut copies the files of an edition to a new folder, and adds them to a hash.
func (m *marker) layOut(
	ctx context.Context, box *sandbox.Box, e edition.Edition, h hash.Hash,
) (_ sandbox.Data, contents map[string][]byte, _ error) {
	files, err := handout.Folder{Engine: m.Engine}.For(ctx, m.teacher, e)
	if err != nil {
		return sandbox.Data{}, nil, err
	}
	root, err := box.TempDir()
	if err != nil {
		return sandbox.Data{}, nil, err
	}
	contents = map[string][]byte{}
	var folders []handout.File // for cells to write in
	for _, f := range files.Files {
		if f.Mode.IsDir() {
			folders = append(folders, f)
			continue
		}
		if f.Data == nil { // it is too large for a handout to hold
			if f.Data, err = os.ReadFile(f.Path); err != nil {
				return sandbox.Data{}, nil, err
			}
		}
		fmt.Fprintf(h, "%s %q %x\n", e, f.Name, sha256.Sum256(f.Data))
		if !holdsSolutions(f, e) {
			contents[f.Name] = f.Data
		}
	}
	written := m.lesson.Files()
	fmt.Fprintln(h, written)
	addWritten(contents, files.Dir, slices.DeleteFunc(written, func(f assignment.File) bool { return f.Hidden && e == edition.Student }))

	copied := handout.Handout{Dir: files.Dir, Files: folders}
	for name, data := range contents {
		copied.Files = append(copied.Files, handout.File{Name: name, Data: data})
	}
	return sandbox.Data{Root: root, Dir: files.Dir}, contents, copied.Write(root)
}

// addWritten adds to some files what cells write, from a folder among them.
func addWritten(contents map[string][]byte, dir string, written []assignment.File) {
	for _, f := range written {
		switch name := path.Join(dir, filepath.ToSlash(f.Name)); {
		case !filepath.IsLocal(name):
		case f.Append:
			contents[name] = slices.Concat(contents[name], []byte(f.Text))
		default:
			contents[name] = []byte(f.Text)
		}
	}
}

// lacks returns the line that lists a file which the solutions seem to have missed, given how they failed, or nil.
func (m *marker) lacks(ctx context.Context, output string) error {
	folder := handout.Folder{Engine: m.Engine}
	students, errStudents := folder.For(ctx, m.teacher, edition.Student)
	teachers, errTeachers := folder.For(ctx, m.teacher, edition.Teacher)
	if err := cmp.Or(errStudents, errTeachers); err != nil {
		return err
	}
	return cmp.Or(teachers.Lacks(output), students.Lacks(output), students.Unlisted())
}

// holdsSolutions reports whether a file is source that the teacher's edition leaves whole.
func holdsSolutions(f handout.File, e edition.Edition) bool {
	ext := path.Ext(f.Name)
	return e == edition.Teacher && (ext == ".go" || ext == ".ipynb")
}
