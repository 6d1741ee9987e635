package jupyter

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
)

// A Server is the Jupyter server that started the kernel.
type Server struct {
	KernelID string // by which a page reaches the kernel
	Root     string `json:"root_dir"` // the folder that it serves; empty if unknown
	BaseURL  string `json:"base_url"`

	controlsFile string // where the values of the notebook's controls are kept
}

// FindServer reads what a server leaves beside a kernel's connection file. It
// returns the zero value under any other client, such as a console or nbconvert.
func FindServer(connectionFile string) Server {
	dir, name := filepath.Split(connectionFile)
	id, named := strings.CutPrefix(strings.TrimSuffix(name, ".json"), "kernel-")
	servers, _ := filepath.Glob(filepath.Join(dir, "jpserver-*.json"))
	if !named || len(servers) == 0 {
		return Server{}
	}
	// The variable is the server's process ID, except on Windows.
	own := filepath.Join(dir, "jpserver-"+os.Getenv("JPY_PARENT_PID")+".json")
	if len(servers) == 1 {
		own = servers[0]
	}
	var server Server
	if data, err := os.ReadFile(own); err == nil {
		_ = json.Unmarshal(data, &server) // the kernel's ID is of use without the rest
	}
	server.KernelID = id
	notebook := cmp.Or(os.Getenv("JPY_SESSION_NAME"), id) // its path
	server.controlsFile = filepath.Join(dir, "gridbook-controls-"+hashOf(notebook)+".json")
	return server
}

// Env returns the variables that GoNB sets for its cells under a server.
func (s Server) Env() []string {
	var env []string
	if s.KernelID != "" {
		env = append(env, "GONB_JUPYTER_KERNEL_ID="+s.KernelID)
	}
	if s.Root != "" {
		env = append(env, "GONB_JUPYTER_ROOT="+s.Root)
	}
	return env
}
