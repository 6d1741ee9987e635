// Package preview serves a site that is being edited, and keeps its open pages up to date.
//
// Each page is served with a script that listens for server-sent events. An event
// has the page's version, on a change of which it reloads, and the errors to show
// over it. The files on disk have no such script.
package preview

import (
	"bytes"
	"crypto/rand"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"
)

//go:embed web
var web embed.FS

// ownPrefix starts the addresses that are the preview's, and not the site's.
const ownPrefix = "/.preview/"

// A Server serves the files that were last published. It is safe for concurrent use.
type Server struct {
	mux *http.ServeMux

	mu      sync.Mutex
	files   map[string]file // nil until the first Publish
	errors  []string
	changed chan struct{} // closed and replaced by each Publish
}

type file struct {
	data    []byte
	version string
}

// New returns a server with no site yet.
func New() *Server {
	s := &Server{mux: http.NewServeMux(), changed: make(chan struct{})}
	own, _ := fs.Sub(web, "web") // which fails only for a malformed name
	s.mux.Handle("GET "+ownPrefix, http.StripPrefix(ownPrefix, http.FileServerFS(own)))
	s.mux.HandleFunc("GET "+ownPrefix+"events", s.serveEvents)
	s.mux.HandleFunc("GET /", s.serveFile)
	return s
}

// Publish replaces the site's files, given by their slash-separated paths, and its errors.
func (s *Server) Publish(files map[string][]byte, errors []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	next := map[string]file{}
	for name, data := range files {
		if earlier, ok := s.files[name]; ok && bytes.Equal(earlier.data, data) {
			next[name] = earlier
		} else {
			next[name] = file{data, rand.Text()}
		}
	}
	s.files, s.errors = next, errors
	close(s.changed)
	s.changed = make(chan struct{})
}

// ServeHTTP answers only requests that are addressed to this machine by a local
// name. Any web site can give its own name the address 127.0.0.1, and could then read the solutions.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	host, _, err := net.SplitHostPort(r.Host)
	if err != nil {
		host = r.Host
	}
	if host != "localhost" && !net.ParseIP(host).IsLoopback() {
		http.Error(w, "The preview answers only as localhost or 127.0.0.1.", http.StatusForbidden)
		return
	}
	w.Header().Set("Cache-Control", "no-store")
	s.mux.ServeHTTP(w, r)
}

// A state is what an open page is told.
type state struct {
	Version string   `json:"version"` // empty if there is no such page
	Errors  []string `json:"errors"`

	data    []byte
	pending bool // the page may yet come
	changed <-chan struct{}
}

func (s *Server) stateOf(address string) state {
	name := strings.TrimPrefix(address, "/")
	if name == "" {
		name = "index.html"
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	f := s.files[name]
	return state{
		Version: f.version, Errors: append([]string{}, s.errors...),
		data: f.data, pending: s.files == nil || len(s.errors) > 0, changed: s.changed,
	}
}

func (s *Server) serveFile(w http.ResponseWriter, r *http.Request) {
	current := s.stateOf(r.URL.Path)
	isPage := r.URL.Path == "/" || path.Ext(r.URL.Path) == ".html"
	switch {
	case current.Version == "" && (!isPage || !current.pending):
		http.NotFound(w, r)
		return
	case !isPage:
		http.ServeContent(w, r, r.URL.Path, time.Time{}, bytes.NewReader(current.data))
		return
	case current.Version == "":
		current.data, _ = web.ReadFile("web/waiting.html")
	}
	end := bytes.LastIndex(current.data, []byte("</body>"))
	if end < 0 {
		end = len(current.data)
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	// A write fails only if the browser has gone.
	_, _ = w.Write(current.data[:end])
	_, _ = fmt.Fprintf(w, `<link rel="stylesheet" href="%spreview.css">`+
		`<script type="module" src="%[1]spreview.js?version=%s"></script>`, ownPrefix, current.Version)
	_, _ = w.Write(current.data[end:])
}

func (s *Server) serveEvents(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	for {
		current := s.stateOf(r.URL.Query().Get("page"))
		data, _ := json.Marshal(current) // strings always encode
		_, _ = fmt.Fprintf(w, "data: %s\n\n", data)
		if http.NewResponseController(w).Flush() != nil {
			return
		}
		select {
		case <-current.changed:
		case <-r.Context().Done():
			return
		}
	}
}
