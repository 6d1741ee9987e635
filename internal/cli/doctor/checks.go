package doctor

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"gridbook/internal/assets"
	"gridbook/internal/host/cache"
	"gridbook/internal/host/library"
	"gridbook/internal/host/toolchain"
	"gridbook/internal/jupyter/gonb"
	"gridbook/internal/jupyter/kernelspec"
	"gridbook/internal/jupyter/lab"
)

func checkGo(ctx context.Context, lib string) Finding {
	tools, err := toolchain.Find(ctx, lib, os.Environ())
	if err != nil {
		return Finding{"Go", Broken, err.Error(), ""}
	}
	if advice := tools.Newer(); advice != "" {
		return Finding{"Go", Stale, tools.Version + " at " + tools.Go + "\n" + advice, ""}
	}
	return Finding{"Go", OK, tools.Version + " at " + tools.Go, ""}
}

// oldestLab is the first major version of JupyterLab that gridbook is tested with.
const oldestLab = 4

func checkJupyter(ctx context.Context) Finding {
	const subject = "Jupyter"
	jupyter := lab.FindJupyter(ctx)
	if jupyter == nil {
		fix := lab.InstallCommand()
		if installer, err := lab.FindInstaller(); err == nil {
			fix = "gridbook doctor --prepare, which offers to install it with " + installer.Name
		}
		return Finding{subject, Absent, "JupyterLab is not installed; only lab needs it", fix}
	}
	version, err := jupyter.Version(ctx)
	if err != nil {
		cause := fmt.Sprintf("%s does not start: %v", strings.Join(jupyter, " "), err)
		return Finding{subject, Broken, cause, "remove it, or install it again: " + lab.InstallCommand()}
	}
	detail := "JupyterLab " + version + " at " + jupyter[0]
	major, _, _ := strings.Cut(version, ".")
	if n, err := strconv.Atoi(major); err == nil && n < oldestLab {
		return Finding{subject, Stale, detail, fmt.Sprintf("upgrade to JupyterLab %d or later", oldestLab)}
	}
	return Finding{subject, OK, detail, ""}
}

func checkGoNB(lib string) Finding {
	const subject = "GoNB"
	if err := gonb.Supported(); err != nil {
		return Finding{subject, Absent, err.Error(), ""}
	}
	detail, err := exec.LookPath(gonb.Name)
	if err != nil {
		detail = "none on PATH, so --gonb builds " + cmp.Or(library.Requirement(lib, library.GoNB).Version, "one")
	}
	if !gonb.Completes() {
		return Finding{subject, OK, detail + "; it has no completion without gopls", gonb.InstallGopls}
	}
	return Finding{subject, OK, detail, ""}
}

func checkKernelspec() Finding {
	const subject = "Kernelspec"
	dir, err := kernelspec.Find()
	if err != nil {
		const cause = "not registered; lab does not need it, but other Jupyter clients do"
		return Finding{subject, Absent, cause, "gridbook kernel install"}
	}
	fix := "gridbook kernel install"
	if own, _ := kernelspec.Dir(""); dir != own {
		if prefix, ok := strings.CutSuffix(dir, kernelspec.In(filepath.FromSlash("/share/jupyter"))); ok {
			fix += ` --prefix "` + prefix + `"`
		} else {
			fix = "delete " + dir + ", then run " + fix
		}
	}
	spec, err := kernelspec.Read(dir)
	if err != nil {
		return Finding{subject, Broken, err.Error(), fix}
	}
	if len(spec.Delegate()) > 0 {
		fix += " --gonb"
	}
	if _, err := exec.LookPath(spec.Argv[0]); err != nil {
		return Finding{subject, Broken, fmt.Sprintf("%s starts %s, which is gone", dir, spec.Argv[0]), fix}
	}
	if !assets.Installed(dir) {
		return Finding{subject, Broken, dir + " lacks the scripts that draw charts and explorers", fix}
	}
	if !isThisProgram(spec.Argv[0]) {
		return Finding{subject, Stale, dir + " starts another build of gridbook", fix}
	}
	return Finding{subject, OK, dir, ""}
}

func isThisProgram(path string) bool {
	self, err := os.Executable()
	if err != nil {
		return false
	}
	ours, ourErr := os.ReadFile(self)
	theirs, theirErr := os.ReadFile(path)
	return errors.Join(ourErr, theirErr) == nil && bytes.Equal(ours, theirs)
}

func checkAssets(lib string) Finding {
	const subject = "Assets"
	switch err := assets.New(lib).Check(); {
	case errors.Is(err, assets.ErrMissing):
		detail := err.Error() + "; the first export or lab gets them"
		return Finding{subject, Absent, detail, "gridbook doctor --prepare"}
	case err != nil:
		return Finding{subject, Broken, err.Error(), "replace or delete that file, then run gridbook doctor --prepare"}
	}
	return Finding{subject, OK, "the third-party scripts are here, with the right hashes", ""}
}

// checkCache also reports a failure to unpack the library there.
func checkCache(unpacking error) Finding {
	const subject, fix = "Cache", "set GRIDBOOK_CACHE to a folder that you can write to, on a disk with room"
	dir, err := cache.Dir()
	if err != nil {
		return Finding{subject, Broken, err.Error(), ""}
	}
	if err := cmp.Or(cache.CheckRoom(dir), unpacking); err != nil {
		return Finding{subject, Broken, fmt.Sprintf("cannot write to %s: %v", dir, err), fix}
	}
	detail := fmt.Sprintf("%s, %d MB", dir, size(dir)>>20)
	if damaged := cache.Damaged(); damaged != nil {
		detail += fmt.Sprintf("\nDamaged entries: %d, such as %s. Each is built again when it is next needed.",
			len(damaged), damaged[0])
		return Finding{subject, Stale, detail, ""}
	}
	return Finding{subject, OK, detail, ""}
}

func checkTemp() Finding {
	const subject, fix = "Temp", "make room on that disk, or set TMPDIR (on Windows, TMP) to another folder"
	if err := cache.CheckRoom(os.TempDir()); err != nil {
		return Finding{subject, Broken, fmt.Sprintf("cells cannot be built in %s: %v", os.TempDir(), err), fix}
	}
	return Finding{subject, OK, os.TempDir(), ""}
}

func size(dir string) (total int64) {
	_ = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			if info, err := entry.Info(); err == nil {
				total += info.Size()
			}
		}
		return nil
	})
	return total
}
