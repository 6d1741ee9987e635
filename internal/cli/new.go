package cli

import (
	"context"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/spf13/cobra"

	"gridbook/internal/export"
	"gridbook/internal/notebook"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/handout"
)

// starterLesson is Markdown. Its name keeps it apart from the manual's pages.
//
//go:embed starter.md.txt
var starterLesson []byte

func (a *app) newCommand() *cobra.Command {
	var from string
	options := export.Options{Edition: edition.Teacher, Jobs: runtime.GOMAXPROCS(0)}
	cmd := &cobra.Command{
		Use:   "new DIR|NAME.md|NAME.ipynb",
		Short: "Start a lesson, or copy the lessons into a folder of your own",
		Long: `New copies the built-in lessons, or your own, into a folder. It never overwrites:
a file that is already there is kept. The student edition of your own lessons
gets the files that it needs, and is run apart from your folder to prove it.

Given a name that ends in .md or .ipynb, it writes one short lesson to start from.`,
		Example: `  gridbook new search.md                                 # a lesson of your own
  gridbook new course                                    # to edit and teach from
  gridbook new handout --edition student --from course   # to hand out`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if info, err := os.Stat(args[0]); notebook.HasExtension(args[0]) && (err != nil || !info.IsDir()) {
				if from != "" || options.Edition != edition.Teacher {
					return usagef("found %s, expected a folder: --from and --edition copy whole courses", args[0])
				}
				return startLesson(args[0])
			}
			return a.copyLessons(cmd.Context(), from, args[0], options)
		},
	}
	cmd.Flags().StringVar(&from, "from", "", "copy the lessons in `DIR`, not the built-in ones")
	cmd.Flags().BoolVar(&options.NoRun, "no-run", false, "only compile the student edition, and run no code")
	cmd.Flags().DurationVar(&options.Run.Timeout, "timeout", 10*time.Minute, "stop if a cell runs for longer than this")
	addEditionFlag(cmd, &options.Edition)
	return cmd
}

func startLesson(path string) error {
	file := handout.File{Name: filepath.Base(path), Data: starterLesson}
	if !notebook.IsMarkdown(path) {
		nb, err := notebook.Parse("starter.md", starterLesson)
		if err != nil {
			return err
		}
		if file.Data, err = notebook.Marshal(path, nb); err != nil {
			return err
		}
	}
	_, kept, err := handout.Create(filepath.Dir(path), []handout.File{file})
	if err != nil {
		return err
	}
	if kept != nil {
		return usagef("%s is already there: choose another name", path)
	}
	fmt.Println(path)
	fmt.Fprintf(os.Stderr, "To see it as you write: gridbook export %s --watch\n", path)
	return nil
}

func (a *app) copyLessons(ctx context.Context, from, dir string, options export.Options) error {
	if info, err := os.Stat(dir); dir == "" || err == nil && !info.IsDir() {
		return usagef("found %q, expected a folder for the lessons", dir)
	}
	if info, err := os.Stat(from); from != "" && (err != nil || !info.IsDir()) {
		return usagef("found --from %s, expected a folder of lessons", from)
	}
	var files []handout.File
	var err error
	if options.Edition == edition.Student {
		files, err = a.studentFiles(ctx, from, dir, options)
	} else {
		files, err = a.teacherFiles(from, dir)
	}
	if err != nil {
		return err
	}
	written, kept, err := handout.Create(dir, files)
	for _, path := range written {
		fmt.Println(path)
	}
	for _, path := range kept {
		fmt.Fprintf(os.Stderr, "kept %s, which was already there\n", path)
	}
	if options.Edition == edition.Student {
		warnOfOthers(dir, kept)
	}
	return err
}

// warnOfOthers tells of what a handout's folder held before, such as the teacher's
// Markdown beside the students' notebook of that name.
func warnOfOthers(dir string, kept []string) {
	if len(kept) > 0 {
		fmt.Fprintln(os.Stderr, "warning: a file that was kept may hold solutions: hand out a new folder")
		return
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if notebook.IsMarkdown(path) && notebook.IsLesson(os.DirFS(dir), entry.Name()) {
			fmt.Fprintf(os.Stderr, "warning: %s is a lesson that may hold solutions: hand out a new folder\n", path)
		}
	}
}

func (a *app) teacherFiles(from, dir string) ([]handout.File, error) {
	if from == "" {
		return handout.Everything(a.builtInLessons())
	}
	sources, err := export.Load([]string{from}, dir)
	if err != nil {
		return nil, usageError{err}
	}
	for _, s := range sources {
		if _, err := edition.Apply(s.Notebook, edition.Teacher); err != nil {
			return nil, err
		}
	}
	return handout.Everything(os.DirFS(from))
}

func (a *app) studentFiles(ctx context.Context, from, dir string, options export.Options) ([]handout.File, error) {
	var paths []string
	if from != "" {
		paths = []string{from}
	}
	sources, remove, err := a.loadLessons(paths, dir)
	defer remove()
	if err != nil {
		return nil, err
	}
	if options.Run.Engine, err = a.engineIn(sources[0].Dir); err != nil {
		return nil, err
	}
	bar := startProgress("starting", export.Steps(sources, options))
	options.Out, options.Progress = dir, bar.set
	files, report, err := export.StudentFiles(ctx, sources, options)
	bar.stop()
	printReport(report)
	return files, err
}
