package doctor

import (
	"bytes"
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
	"gridbook/internal/host/toolchain"
	"gridbook/internal/jupyter/kernelspec"
	"gridbook/internal/jupyter/lab"
)

func checkGo(ctx context.Context, library string) Finding {
	tools, err := toolchain.Find(ctx, library, os.Environ())
	if err != nil {
		return Finding{"Go", Broken, err.Error(), ""}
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

func checkGoNB() Finding {
	const subject = "GoNB"
	path, err := lab.FindGoNB()
	if err != nil {
		detail, fix, _ := strings.Cut(err.Error(), ": ")
		return Finding{subject, Absent, detail + "; only --gonb needs it", fix}
	}
	if _, err := exec.LookPath("gopls"); err != nil {
		return Finding{subject, OK, path + ", with no completion", "go install golang.org/x/tools/gopls@latest"}
	}
	return Finding{subject, OK, path, ""}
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
	programs := spec.Argv[:1:1]
	if delegate := spec.Delegate(); len(delegate) > 0 {
		programs, fix = append(programs, delegate[0]), fix+" --gonb"
	}
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			return Finding{subject, Broken, fmt.Sprintf("%s starts %s, which is gone", dir, program), fix}
		}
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

func checkAssets(library string) Finding {
	const subject = "Assets"
	switch err := assets.New(library).Check(); {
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
	probe, err := os.CreateTemp(dir, "probe")
	if err != nil {
		return Finding{subject, Broken, "cannot write to " + dir, fix}
	}
	if err := errors.Join(probe.Close(), os.Remove(probe.Name()), unpacking); err != nil {
		return Finding{subject, Broken, err.Error(), fix}
	}
	return Finding{subject, OK, fmt.Sprintf("%s, %d MB", dir, size(dir)>>20), ""}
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
