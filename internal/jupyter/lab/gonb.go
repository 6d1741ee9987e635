package lab

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// goNBTools are the programs that GoNB cannot run a cell without, and how to get each.
var goNBTools = [][2]string{
	{"go", "install Go from https://go.dev/dl/"},
	{"goimports", "go install golang.org/x/tools/cmd/goimports@latest"},
}

// FindGoNB returns the path of the gonb on PATH. Its error names what is
// missing, be it GoNB or something that GoNB needs, and the fix.
func FindGoNB() (string, error) {
	path, err := exec.LookPath("gonb")
	if err != nil {
		return "", errors.New("gonb is not on PATH: go install github.com/janpfeifer/gonb@latest")
	}
	return path, checkGoNBTools()
}

func checkGoNBTools() error {
	for _, tool := range goNBTools {
		if _, err := exec.LookPath(tool[0]); err != nil {
			return fmt.Errorf("GoNB needs %s, which is not on PATH: %s", tool[0], tool[1])
		}
	}
	return nil
}

// GoNBCommand returns the command that runs the gonb on PATH as a kernel whose
// cells can import gridbook/... from the library's folder.
func GoNBCommand(library string) ([]string, error) {
	gonb, err := FindGoNB()
	if err != nil {
		return nil, err
	}
	if strings.Contains(library, ",") {
		return nil, fmt.Errorf("GoNB cannot use a folder with a comma in its path: %s", library)
	}
	return []string{gonb, "-go_work", library}, nil
}

// ExecGoNB replaces this process with a registered command of GoNB, serving a
// connection file. What has moved since it was registered is looked for again:
// gonb on PATH, and the library with findLibrary. It returns only if it fails.
func ExecGoNB(command []string, connectionFile string, findLibrary func() (string, error)) error {
	argv := append(slices.Clone(command), "-kernel", connectionFile)
	path, err := exec.LookPath(argv[0])
	if err != nil {
		if path, err = exec.LookPath("gonb"); err != nil {
			return fmt.Errorf("this kernel runs on GoNB, but %s is gone and there is no gonb on PATH.\n"+
				"Install GoNB again, or change to gridbook's own kernel with: gridbook kernel install", argv[0])
		}
	}
	if err := checkGoNBTools(); err != nil {
		return err
	}
	if at := slices.Index(command, "-go_work") + 1; at > 0 && at < len(command) {
		if _, err := os.Stat(filepath.Join(argv[at], "go.mod")); err != nil {
			if argv[at], err = findLibrary(); err != nil {
				return err
			}
		}
	}
	argv[0] = path
	return fmt.Errorf("cannot start %s: %w", path, syscall.Exec(path, argv, os.Environ()))
}
