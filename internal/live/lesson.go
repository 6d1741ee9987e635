package live

import (
	"context"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"gridbook/internal/cell"
	"gridbook/internal/engine/native"
	"gridbook/internal/live/index"
)

// A Lesson is what one page adds to the toolchain. All of it is public: for a
// student's page, it must come from the student's edition.
type Lesson struct {
	Name     string            // what warnings call it
	Notebook []byte            // as it is handed out; may be nil
	Cells    []string          // the source of its code cells
	Files    map[string][]byte // by slash-separated path
	Folders  []string          // those that must be there though they hold no file
	Dir      string            // the folder among those paths in which it runs
	Keep     bool              // it begins under %keep

	// Session is in the lesson's folder, and has run the cells if they were to be
	// run: a cell may fetch a module, or choose its version.
	Session *native.Session
}

// A Page is all the parts that one page loads, in order.
type Page struct {
	Parts    []Part
	Warnings []string
}

// JSON returns what the page gives to its runner: a Toolchain of internal/live/web/run/api.d.ts.
func (p Page) JSON() json.RawMessage {
	type part struct {
		Path string `json:"path"`
		Size int    `json:"size"`
	}
	var parts []part
	for _, each := range p.Parts {
		parts = append(parts, part{Folder + "/" + each.Name, len(each.Data)})
	}
	data, _ := json.Marshal(map[string]any{"parts": parts}) // Strings and numbers always encode.
	return data
}

// ownPartData is the size from which a lesson's file gets parts of its own, so
// that lessons with the same package or data share them.
const ownPartData = 128 << 10

// Page returns the toolchain with what a lesson adds to it.
func (t *Toolchain) Page(ctx context.Context, lesson Lesson) (Page, error) {
	x, packages, warnings, err := t.morePackages(ctx, lesson)
	if err != nil {
		return Page{}, fmt.Errorf("%s: compiling its imports for the browser: %w", lesson.Name, err)
	}
	x.Version, x.Dir, x.Folders, x.Keep = t.version, lesson.Dir, lesson.Folders, lesson.Keep
	data := map[string][]byte{index.NotebookFile: lesson.Notebook}
	for name, content := range lesson.Files {
		data[path.Join(index.Root, name)] = content
	}
	files, err := packPackages(packages, index.LessonFile, x, data)
	if err != nil {
		return Page{}, err
	}

	page := Page{Parts: slices.Clone(t.parts), Warnings: warnings}
	var small []file
	for _, f := range files {
		if len(f.zipped) < ownPartData {
			small = append(small, f)
		} else {
			page.Parts = append(page.Parts, split("lesson", f)...)
		}
	}
	page.Parts = append(page.Parts, split("lesson", small...)...)
	return page, nil
}

// morePackages compiles what a lesson imports and the library's build lacks.
func (t *Toolchain) morePackages(ctx context.Context, lesson Lesson) (
	x index.Index, more []listed, warnings []string, err error,
) {
	compiler, err := lesson.Session.Compiler(ctx)
	if err != nil {
		return x, nil, nil, err
	}
	catalog := compiler.Catalog(ctx)
	// An import may lead nowhere, in a cell that is meant to fail.
	runnable := slices.DeleteFunc(slices.Clone(lesson.Cells), func(source string) bool {
		c, _ := cell.Parse("", source)
		return c.Test || compiler.Resolve(ctx, c.Imports) != nil
	})
	wanted := slices.DeleteFunc(cell.ImportsOf(runnable, catalog), func(path string) bool {
		return path == "unsafe" || t.manifest.Archives[path] != ""
	})
	if len(wanted) == 0 {
		return x, nil, nil, nil
	}

	// The library is listed too. A course's module may ask for a later version of
	// one of the library's, and the linker takes only packages compiled against it.
	roots := slices.Concat(wanted, t.manifest.Roots)
	packages, err := builder{session: lesson.Session}.list(ctx, roots)
	if slices.ContainsFunc(packages, func(p listed) bool { return p.ImportPath == index.Gonbui }) {
		packages, err = builder{session: lesson.Session}.list(ctx, append(slices.Clip(roots), index.GonbuiServer))
	}
	if err != nil {
		return x, nil, nil, err
	}
	x.Names = map[string][]string{}
	for _, p := range packages {
		isWanted := slices.Contains(wanted, p.ImportPath)
		if p.Export != "" && p.id() != t.manifest.Archives[p.ImportPath] {
			more = append(more, p)
		}
		switch name := cell.GuessName(p.ImportPath); {
		case !isWanted:
		case p.Export == "":
			x.Unfit = append(x.Unfit, p.ImportPath)
			warnings = append(warnings, unfitWarning(lesson.Name, p, packages))
		case slices.Contains(catalog.Named(name), p.ImportPath) && !t.isStandard(p.ImportPath):
			x.Names[name] = append(x.Names[name], p.ImportPath)
		}
	}
	x.Packages = describe(more, roots, catalog)
	return x, more, warnings, nil
}

// unfitWarning says why a package has no archive: it, or one that it imports, has an error.
func unfitWarning(lesson string, p listed, packages []listed) string {
	for culprit := p; ; {
		if culprit.Error != nil {
			reason := strings.TrimPrefix(culprit.Error.Err, "# "+culprit.ImportPath+"\n")
			reason, _, _ = strings.Cut(reason, "\n")
			return fmt.Sprintf("%s: cells that use %s will not run in the page: %s", lesson, p.ImportPath, reason)
		}
		next := slices.IndexFunc(packages, func(q listed) bool {
			return q.Export == "" && slices.Contains(culprit.Imports, q.ImportPath)
		})
		if next < 0 {
			return fmt.Sprintf("%s: cells that use %s will not run in the page", lesson, p.ImportPath)
		}
		culprit = packages[next]
	}
}
