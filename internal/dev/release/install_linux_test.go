package main

import (
	"bytes"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/dev/testenv/browser"
	"gridbook/internal/dev/testenv/jupyterlab"
)

// TestInstalled uses a release as a stranger would: not as root, with an empty
// home, in a folder with spaces and accents, and with no checkout to fall back on.
func TestInstalled(t *testing.T) {
	for _, tool := range []string{"tar", "jupyter-lab"} {
		testenv.Tool(t, tool)
	}
	chromium := browser.Start(t)
	u := newUser(t)
	lessons, err := filepath.Glob(filepath.Join(testenv.Root(), "notebooks", "0*.ipynb"))
	if err != nil || len(lessons) < 5 {
		t.Fatalf("found the lessons %q: %v", lessons, err)
	}

	gridbook := fromArchive(t, u.mkdir(t, "déjà installé"))
	dir := u.mkdir(t, "leçons d'été")
	command := func(args ...string) *exec.Cmd {
		cmd := u.command(dir, gridbook, args...)
		cmd.Env = append(cmd.Env, "GRIDBOOK_CACHE="+filepath.Join(u.home, "caché"))
		return cmd
	}

	solve := command("solve", "tromino")
	solve.Env, solve.Stdin = []string{"PATH="}, strings.NewReader("1\n2\n0 0\n")
	if got, want := output(t, solve), "CASE:1\n0\t1\n1\t1\n"; got != want {
		t.Errorf("with nothing else installed, solve printed %q, want %q", got, want)
	}

	output(t, command("new", "ma classe"))
	for _, lesson := range lessons {
		if name := filepath.Base(lesson); !bytes.Contains(read(t, dir, "ma classe", name), []byte(`"nbformat"`)) {
			t.Errorf("the copy of %s is no notebook", name)
		}
	}
	// Nothing is cached for this user, so the two short lessons stand for the course.
	short := []string{"00-tour", "04-your-own-boards"}
	output(t, command("export", "--edition", "student", "ma classe/"+short[0]+".ipynb", "ma classe/"+short[1]+".ipynb", "-o", "site"))
	for _, name := range short {
		if !bytes.Contains(read(t, dir, "site", name+".html"), []byte("<gridbook-figure")) {
			t.Errorf("the page of %s has no figure", name)
		}
	}
	if chromium.Open(t, filepath.Join(dir, "site", "index.html")).Drawn() < len(short) {
		t.Error("the index lacks a picture for each lesson")
	}

	output(t, command("explore", "joc", "-o", "à vous.html"))
	chromium.Open(t, filepath.Join(dir, "à vous.html")).
		Until(`() => document.querySelector("gridbook-explorer")?.dataset.state === "ready"`)

	tour := jupyterlab.Serve(t, command("lab"), u.mkdir(t, "jupyter")).Open(t, chromium, "")
	tour.RunAll()
	tour.Save()
	if !bytes.Contains(read(t, dir, "notebooks", filepath.Base(lessons[0])), []byte("gridbook-figure")) {
		t.Error("JupyterLab did not save the first lesson's chart in the user's folder")
	}
}

// fromArchive builds this machine's release archive, and unpacks it into dir.
func fromArchive(t *testing.T, dir string) string {
	dist := t.TempDir()
	platform := "linux/" + runtime.GOARCH
	build := exec.Command("go", "run", "./internal/dev/release", "-o", dist, "-version", "v9.9.9", platform)
	build.Dir = testenv.Root()
	output(t, build)
	name := "gridbook-v9.9.9-linux-" + runtime.GOARCH
	check := exec.Command("sha256sum", "--check", "SHA256SUMS")
	check.Dir = dist
	output(t, check)
	output(t, exec.Command("tar", "-xzf", filepath.Join(dist, name+".tar.gz"), "-C", dir))

	gridbook := filepath.Join(dir, name, "gridbook")
	if got := output(t, exec.Command(gridbook, "--version")); !strings.Contains(got, "v9.9.9") {
		t.Errorf("--version printed %q, without the release's name", got)
	}
	read(t, dir, name, "LICENSE")
	return gridbook
}

// A user has a new home. Under root it is "nobody".
type user struct {
	home       string
	env        []string
	credential *syscall.Credential
}

func newUser(t *testing.T) *user {
	top := t.TempDir()
	for _, dir := range []string{top, filepath.Dir(top)} {
		if err := os.Chmod(dir, 0o755); err != nil {
			t.Fatal(err)
		}
	}
	u := &user{home: top}
	if os.Geteuid() == 0 {
		u.credential = &syscall.Credential{Uid: 65534, Gid: 65534}
	}
	assets := filepath.Join(top, "assets")
	if err := os.CopyFS(assets, os.DirFS(testenv.Assets(t))); err != nil {
		t.Fatal(err)
	}
	// The modules that this machine has stand in for the network.
	modules := http.Dir(filepath.Join(testenv.GoVar(t, "GOMODCACHE"), "cache", "download"))
	proxy := httptest.NewServer(http.FileServer(modules))
	t.Cleanup(proxy.Close)

	u.home = u.mkdir(t, "maison à moi")
	u.env = []string{
		"HOME=" + u.home, "PATH=" + os.Getenv("PATH"), "LANG=C.UTF-8",
		"GOPROXY=" + proxy.URL, "GOSUMDB=off", "GOFLAGS=-modcacherw", "GRIDBOOK_ASSETS=" + assets,
	}
	return u
}

// mkdir makes a folder in the user's home.
func (u *user) mkdir(t *testing.T, name string) string {
	dir := filepath.Join(u.home, name)
	err := os.Mkdir(dir, fs.ModePerm)
	if err == nil && u.credential != nil {
		err = os.Chown(dir, int(u.credential.Uid), int(u.credential.Gid))
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func (u *user) command(dir, path string, args ...string) *exec.Cmd {
	cmd := exec.Command(path, args...)
	cmd.Dir, cmd.Env = dir, append([]string(nil), u.env...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: u.credential}
	return cmd
}

func output(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, &stderr)
	}
	return string(out)
}

func read(t *testing.T, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return data
}
