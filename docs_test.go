//go:build unix

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/dev/testenv/jupyterlab"
	"gridbook/internal/notebook/ipynb"
)

func TestMain(m *testing.M) { testenv.Main(m) }

var fenced = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")

// blocks returns a page's fenced blocks in one language.
func blocks(page []byte, language string) (found []string) {
	for _, m := range fenced.FindAllSubmatch(page, -1) {
		if string(m[1]) == language {
			found = append(found, string(m[2]))
		}
	}
	return found
}

// TestManualCode runs each page's go blocks as the cells of a notebook.
func TestManualCode(t *testing.T) {
	for name, page := range checkoutFiles(t, ".md") {
		var cells []ipynb.Cell
		for i, source := range blocks(page, "go") {
			cells = append(cells, ipynb.Cell{Type: "code", ID: fmt.Sprint("block-", i), Source: source})
		}
		if cells == nil {
			continue
		}
		t.Run(path.Base(name), func(t *testing.T) {
			data, err := ipynb.New(cells...).Marshal()
			if err != nil {
				t.Fatal(err)
			}
			file := filepath.Join(t.TempDir(), "page.ipynb")
			if err := os.WriteFile(file, data, 0o644); err != nil {
				t.Fatal(err)
			}
			out, err := exec.Command(testenv.Binary(t), "run", file, "-o", "-").CombinedOutput()
			if err != nil || bytes.Contains(out, []byte("Not yet")) {
				t.Errorf("a cell or an exercise failed: %v\n%.2000s", err, out)
			}
		})
	}
}

// notRun matches the commands that TestManualCommands leaves out: the tests and
// benchmarks themselves, and the one that internal/dev/release's tests run.
var notRun = regexp.MustCompile(`(?m)^(go test |\.ci/run|eval "\$\(\.ci/setup\)"|` +
	`go run \./internal/dev/(bench/|release)).*\n`)

// prelude makes "go run ." and "go install ." work in any folder of the checkout. Jupyter opens
// $BROWSER once it is up, and this one presses Ctrl-C.
const prelude = `set -e
trap : INT
go() { command go "$1" "$ROOT/$2" "${@:3}" || [ -e opened ]; }
printf '#!/bin/sh\ntouch "%s/opened"; kill -s INT -- -%s\n' "$PWD" $$ >browser
chmod +x browser
export BROWSER=$PWD/browser
`

// TestManualCommands runs each page's sh blocks, in order, in a folder of their own.
func TestManualCommands(t *testing.T) {
	for name, page := range checkoutFiles(t, ".md") {
		script := notRun.ReplaceAllString(strings.Join(blocks(page, "sh"), ""), "")
		if script == "" {
			continue
		}
		t.Run(path.Base(name), func(t *testing.T) {
			t.Parallel()
			if regexp.MustCompile(` (export|explore|lab|kernel|doctor)\b`).MatchString(script) {
				testenv.Assets(t)
			}
			opensLab := regexp.MustCompile(` lab\b`).MatchString(script)
			if opensLab || strings.Contains(script, "--prepare") {
				testenv.Tool(t, "jupyter-lab")
			}
			// Inside the checkout, cells that other tests have built are in the cache.
			binary := testenv.Binary(t)
			dir := filepath.Join(filepath.Dir(filepath.Dir(binary)), "manual", path.Base(name))
			if err := os.RemoveAll(dir); err != nil {
				t.Fatal(err)
			}
			if err := os.MkdirAll(dir, 0o755); err != nil {
				t.Fatal(err)
			}
			t.Cleanup(func() { os.RemoveAll(dir) })

			cmd := exec.Command(testenv.Tool(t, "bash"), "-c", prelude+script)
			cmd.Dir, cmd.SysProcAttr = dir, &syscall.SysProcAttr{Setpgid: true}
			cmd.Env = slices.Concat(os.Environ(), jupyterlab.Env(t.TempDir()), testenv.GoEnv(t), []string{
				"ROOT=" + testenv.Root(), "GOBIN=" + dir, "PATH=" + filepath.Dir(binary) + ":" + os.Getenv("PATH"),
			})
			out, err := cmd.CombinedOutput()
			if err != nil {
				t.Fatalf("%v\n%s", err, out)
			}
			if _, err := os.Stat(filepath.Join(dir, "opened")); opensLab && err != nil {
				t.Errorf("lab opened no browser:\n%s", out)
			}
		})
	}
}

func TestManualLinks(t *testing.T) {
	pages := checkoutFiles(t, ".md")
	code := regexp.MustCompile("`[^`\n]+`")
	link := regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`)
	for name, page := range pages {
		prose := code.ReplaceAllString(fenced.ReplaceAllString(string(page), ""), "")
		for _, m := range link.FindAllStringSubmatch(prose, -1) {
			target := name
			if m[1] != "" {
				target = path.Join(path.Dir(name), m[1])
			}
			heading := regexp.MustCompile(`(?im)^#+ ` + strings.ReplaceAll(m[2], "-", `\W+`) + `$`)
			if _, err := os.Stat(target); err != nil || m[2] != "" && !heading.Match(pages[target]) {
				t.Errorf("%s: the link %s leads nowhere", name, m[0][1:])
			}
		}
		if name != "README.md" && !bytes.Contains(pages["README.md"], []byte("("+name+")")) {
			t.Errorf("the README does not list %s", name)
		}
	}
}

// TestManualHasEveryFlag holds docs/commands.md to what --help says.
func TestManualHasEveryFlag(t *testing.T) {
	page := string(checkoutFiles(t, ".md")["docs/commands.md"])
	subcommands := regexp.MustCompile(`(?s)Available Commands:\n(.*?)\n\n`)
	flag := regexp.MustCompile(`(?m)^ +(?:-\w, )?(--[\w-]+)`)
	for queue := [][]string{nil}; len(queue) > 0; queue = queue[1:] {
		command := queue[0]
		help, err := exec.Command(testenv.Binary(t), slices.Concat(command, []string{"--help"})...).Output()
		if err != nil || !bytes.Contains(help, []byte("Examples:")) {
			t.Errorf("the help of %q has no example: %v", command, err)
		}
		if m := subcommands.FindSubmatch(help); m != nil {
			for line := range strings.Lines(string(m[1])) {
				if name := strings.Fields(line)[0]; name != "help" && name != "completion" {
					queue = append(queue, slices.Concat(command, []string{name}))
				}
			}
			continue
		}
		_, section, _ := strings.Cut(page, "\n## "+strings.Join(command, " ")+"\n")
		section, _, _ = strings.Cut(section, "\n## ")
		_, flags, _ := strings.Cut(string(help), "\nFlags:")
		for _, m := range flag.FindAllStringSubmatch(flags, -1) {
			if section == "" || m[1] != "--help" && !strings.Contains(section, m[1]) {
				t.Errorf("docs/commands.md does not describe %s of %q", m[1], command)
			}
		}
	}
}
