// Package jupyterlab starts a real JupyterLab through "gridbook lab", and drives
// its notebooks in Chromium.
package jupyterlab

import (
	"encoding/json"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"gridbook/internal/dev/testenv"
)

// patience is how long a cold machine may take to build the library, or run a lesson.
const patience = 5 * time.Minute

// A Server is a running "gridbook lab".
type Server struct {
	URL   string `json:"url"` // ends in a slash
	Token string `json:"token"`
	Dir   string `json:"root_dir"` // where notebooks are saved
	PID   int    `json:"pid"`      // of Jupyter

	Cmd    *exec.Cmd
	log    string
	exited chan struct{}
}

// Env returns the variables for a Jupyter that has no settings, kernels or
// trusted notebooks, and keeps what it writes in the folder home.
func Env(home string) []string {
	return []string{
		"JUPYTER_CONFIG_DIR=" + filepath.Join(home, "config"),
		"JUPYTER_DATA_DIR=" + filepath.Join(home, "data"),
		"JUPYTER_RUNTIME_DIR=" + filepath.Join(home, "runtime"),
		"JUPYTER_PATH=",
	}
}

// Start runs "gridbook lab" with args in the folder dir, and ends it with the
// test. Start(t, dir, ".") serves the notebooks that the test has put in dir.
func Start(t testing.TB, dir string, args ...string) *Server {
	t.Helper()
	cmd := exec.Command(testenv.Binary(t), append([]string{"lab"}, args...)...)
	cmd.Dir = dir
	return Serve(t, cmd, t.TempDir())
}

// Serve starts cmd, a "gridbook lab" with no arguments for Jupyter, and ends it
// with the test. home is a folder that cmd can write to.
func Serve(t testing.TB, cmd *exec.Cmd, home string) *Server {
	t.Helper()
	testenv.Tool(t, "jupyter-lab")
	testenv.Assets(t)
	s := &Server{Cmd: cmd, log: filepath.Join(home, "log"), exited: make(chan struct{})}
	log, err := os.Create(s.log)
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()

	cmd.Args = append(cmd.Args, "--", "--no-browser",
		// Jupyter finds a port free some time before it takes it, so two that start together must not try the same.
		"--port=0",
		// These would ask the network for news, updates and extensions.
		"--LabApp.news_url=None", "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
		"--LabApp.extension_manager=readonly", "--LabApp.expose_app_in_browser=True")
	cmd.Env, cmd.Stdout, cmd.Stderr = append(cmd.Environ(), Env(home)...), log, log
	if err := s.Cmd.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		_ = s.Cmd.Wait()
		close(s.exited)
	}()
	t.Cleanup(func() {
		s.Stop(t)
		if t.Failed() {
			t.Logf("gridbook lab wrote:\n%s", s.Log())
		}
	})

	for deadline := time.Now().Add(patience); !s.readAddress(home); {
		select {
		case <-s.exited:
			t.Fatal("gridbook lab ended before JupyterLab was up")
		case <-time.After(50 * time.Millisecond):
			if time.Now().After(deadline) {
				t.Fatal("JupyterLab did not come up")
			}
		}
	}
	return s
}

// readAddress reads the file that Jupyter writes as it starts to listen.
func (s *Server) readAddress(home string) bool {
	files, _ := filepath.Glob(filepath.Join(home, "runtime", "jpserver-*.json"))
	if len(files) == 0 {
		return false
	}
	data, _ := os.ReadFile(files[0])
	if json.Unmarshal(data, s) != nil {
		return false
	}
	response, err := http.Get(s.URL + "api")
	return err == nil && response.Body.Close() == nil
}

// Log returns what gridbook and Jupyter have written so far.
func (s *Server) Log() string {
	data, _ := os.ReadFile(s.log)
	return string(data)
}

// Stop ends the server as Ctrl-C would, and returns gridbook's exit status.
func (s *Server) Stop(t testing.TB) int {
	t.Helper()
	if s.Cmd.Process.Signal(os.Interrupt) != nil {
		_ = s.Cmd.Process.Kill()
	}
	select {
	case <-s.exited:
	case <-time.After(time.Minute):
		t.Error("gridbook lab did not end on an interrupt")
		_ = s.Cmd.Process.Kill()
		<-s.exited
	}
	return s.Cmd.ProcessState.ExitCode()
}
