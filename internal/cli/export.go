package cli

import (
	"context"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"runtime"

	"github.com/spf13/cobra"

	"gridbook/internal/engine/native"
	"gridbook/internal/engine/proc"
	"gridbook/internal/export"
	"gridbook/internal/live"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/page"
)

// lessonsDir is the folder of the lessons, in the embedded source and in a user's project.
const lessonsDir = "notebooks"

// An exportMode has the flags that call for work before or around an export.
type exportMode struct {
	live, watch       bool
	slides, worksheet bool
	port              int
}

func (a *app) exportCommand() *cobra.Command {
	options := export.Options{Edition: edition.Teacher}
	var mode exportMode
	cmd := &cobra.Command{
		Use:   "export [NOTEBOOK|DIR...]",
		Short: "Turn notebooks into HTML lessons that work offline",
		Long: `Export runs notebooks, and writes one self-contained HTML file for each, with an
index. With no argument it exports ./notebooks if there is one, and otherwise
the built-in lessons. If a cell fails, it writes nothing.`,
		Example: `  gridbook export                                 # the course, to site/
  gridbook export --edition student -o handout    # without the solutions
  gridbook export --edition student --live        # students write and run Go in the page
  gridbook export search.md --slides              # a deck for the projector, to slides/
  gridbook export --worksheet --edition student   # the exercises, for paper, to worksheets/
  gridbook export search.md --watch               # see a lesson as you write it
  gridbook export analysis.ipynb --no-run         # stored outputs, from any kernel`,
		ValidArgsFunction: completeNotebooks,
		RunE: func(cmd *cobra.Command, args []string) error {
			options.Replace = cmd.Flags().Changed("edition")
			folder := options.Out
			switch {
			case mode.worksheet && (mode.slides || mode.live):
				return usagef("found --worksheet with --slides or --live, but a worksheet is for paper: export each by itself")
			case mode.slides:
				options.Format, folder = page.Slides, "slides"
			case mode.worksheet:
				options.Format, folder = page.Worksheet, "worksheets"
			}
			if !cmd.Flags().Changed("output") {
				options.Out = folder
			}
			return a.export(cmd.Context(), args, options, mode)
		},
	}
	flags := cmd.Flags()
	flags.StringVarP(&options.Out, "output", "o", "site", "write the pages to `DIR`")
	flags.BoolVar(&options.NoRun, "no-run", false, "show the outputs stored in the notebooks, and run no code")
	flags.BoolVar(&mode.live, "live", false, "let readers edit and run the cells, with a Go toolchain beside the pages")
	flags.BoolVar(&mode.slides, "slides", false, "make a deck of each lesson, by default in the folder slides")
	flags.BoolVar(&mode.worksheet, "worksheet", false,
		"give each lesson's exercises alone, for paper, by default in the folder worksheets")
	flags.BoolVar(&mode.watch, "watch", false,
		"serve the pages on this machine, and rebuild each lesson when it is saved")
	flags.IntVar(&mode.port, "port", 0, "with --watch, serve on port `N` (default: a free one)")
	flags.StringVar(&options.Title, "title", "", "the `TITLE` of the index")
	flags.StringVar(&options.Language, "lang", "",
		"the human language of the notebooks, as a `TAG` such as fr (default: en)")
	flags.IntVarP(&options.Jobs, "jobs", "j", 0, "run up to `N` notebooks at once (default: one for each core)")
	addEditionFlag(cmd, &options.Edition)
	addRunFlags(cmd, &options.Run)
	return cmd
}

func addEditionFlag(cmd *cobra.Command, e *edition.Edition) {
	cmd.Flags().Var(e, "edition", "the student edition has stubs in place of the solutions")
	choices := []string{string(edition.Teacher), string(edition.Student)}
	_ = cmd.RegisterFlagCompletionFunc("edition", cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}

func (a *app) export(ctx context.Context, paths []string, options export.Options, mode exportMode) error {
	switch {
	case options.Out == "":
		return usagef("found an empty -o, expected a folder for the pages")
	case mode.port != 0 && !mode.watch:
		return usagef("found --port without --watch, which is what serves the pages")
	case mode.port < 0 || mode.port > math.MaxUint16:
		return usagef("found --port %d, expected 1 to %d", mode.port, math.MaxUint16)
	case options.Jobs < 0:
		return usagef("found --jobs %d, expected 1 or more", options.Jobs)
	case options.Jobs == 0:
		options.Jobs = runtime.GOMAXPROCS(0)
	}
	if info, err := os.Stat(lessonsDir); len(paths) == 0 && err == nil && info.IsDir() {
		paths = []string{lessonsDir}
	}
	if mode.watch {
		return a.watch(ctx, paths, options, mode)
	}
	sources, remove, err := a.loadLessons(paths, options.Out)
	defer remove()
	if err != nil {
		return err
	}
	if err := a.addTools(ctx, &options, mode); err != nil {
		return err
	}

	bar := startProgress("starting", export.Steps(sources, options))
	options.Progress = bar.set
	report, err := export.Export(ctx, sources, options)
	bar.stop()
	printReport(report)
	if err == nil && options.Edition == edition.Student && !mode.live && options.Format == page.Page {
		fmt.Fprintln(os.Stderr,
			"Students can only read these pages. With --live, they can write and run Go in them, offline.")
	}
	return err
}

func printReport(report export.Report) {
	for _, note := range report.Notes {
		fmt.Fprintln(os.Stderr, note)
	}
	printWarnings(report.Warnings)
	for _, path := range report.Pages {
		fmt.Println(path)
	}
}

// addTools finds what runs the cells, here and in live pages.
func (a *app) addTools(ctx context.Context, options *export.Options, mode exportMode) (err error) {
	if options.Run.Engine, err = a.engineIn("."); err == nil && mode.live {
		options.Live, err = prepareLive(ctx, options.Run.Engine)
	}
	return err
}

// prepareLive returns the toolchain of live pages, and shows the progress of a first build.
func prepareLive(ctx context.Context, config native.Config) (*live.Toolchain, error) {
	bar := startProgress("Reading Go for live pages", 100)
	defer bar.stop()
	return live.Prepare(ctx, config, bar.set)
}

// loadLessons reads the lessons that paths name, or else the built-in ones. Those
// are in a temporary folder until remove is called.
func (a *app) loadLessons(paths []string, out string) (sources []export.Source, remove func(), err error) {
	if len(paths) > 0 {
		if sources, err = export.Load(paths, out); err != nil {
			err = usageError{err}
		}
		return sources, func() {}, err
	}
	guard, err := proc.NewGuard()
	if err != nil {
		return nil, func() {}, err
	}
	dir, err := guard.Dir(lessonsDir)
	if err == nil {
		err = os.CopyFS(dir, a.builtInLessons())
	}
	if err == nil {
		sources, _, err = a.loadLessons([]string{dir}, out)
	}
	for i, s := range sources {
		s.Notebook.Name = filepath.Base(s.Notebook.Name) // messages need not name the temporary folder
		sources[i].BuiltIn = true
	}
	return sources, func() { _ = guard.Close() }, err
}

func (a *app) builtInLessons() fs.FS {
	lessons, _ := fs.Sub(a.source, lessonsDir) // which fails only for a malformed name
	return lessons
}
