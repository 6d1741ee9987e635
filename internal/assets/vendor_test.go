package assets

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/display/markup"
)

const genuine = "var lib = 1"

var lib = &npmPackage{
	Name: "lib", Version: "1.0.0", Script: "dist/lib.js",
	Files: map[string]string{"dist/lib.js": fmt.Sprintf("%x", sha256.Sum256([]byte(genuine)))},
}

// bareMachine leaves a test with no supplied files, an empty cache and no npm.
func bareMachine(t *testing.T) {
	t.Setenv("GRIDBOOK_ASSETS", "")
	t.Setenv("GRIDBOOK_CACHE", t.TempDir())
	t.Setenv("PATH", t.TempDir())
}

// fakeCDN serves content as lib, or nothing if it is empty, and counts requests.
func fakeCDN(t *testing.T, content string) (string, *atomic.Int32) {
	requests := new(atomic.Int32)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		if content == "" || r.URL.Path != "/lib@1.0.0/dist/lib.js" {
			http.NotFound(w, r)
			return
		}
		_, _ = io.WriteString(w, content)
	}))
	t.Cleanup(server.Close)
	return server.URL, requests
}

// fakeNPM puts on PATH an npm that packs content as lib.
func fakeNPM(t *testing.T, content string) {
	if runtime.GOOS == "windows" {
		t.Skip("the fake npm is a shell script")
	}
	var packed bytes.Buffer
	zip := gzip.NewWriter(&packed)
	files := tar.NewWriter(zip)
	for _, file := range [][2]string{{"package/lib.js", "not this"}, {"package/dist/lib.js", content}} {
		testenv.Must(t, files.WriteHeader(&tar.Header{Name: file[0], Size: int64(len(file[1]))}))
		_, err := io.WriteString(files, file[1])
		testenv.Must(t, err)
	}
	testenv.Must(t, errors.Join(files.Close(), zip.Close()))
	dir := os.Getenv("PATH")
	write(t, filepath.Join(dir, "packed"), packed.String())
	write(t, filepath.Join(dir, "npm"),
		"#!/bin/sh\n"+`[ "$1 $2" = "pack lib@1.0.0" ] && /bin/cp "$PATH/packed" lib-1.0.0.tgz`)
}

func write(t *testing.T, path, content string) {
	t.Helper()
	testenv.Must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	testenv.Must(t, os.WriteFile(path, []byte(content), 0o755))
}

func TestFileComesFromTheFirstPlaceThatHasIt(t *testing.T) {
	cached := func() string { return filepath.Join(os.Getenv("GRIDBOOK_CACHE"), "assets", "lib.js") }
	for name, c := range map[string]struct {
		prepare  func(t *testing.T)
		requests int32
	}{
		"supplied": {func(t *testing.T) {
			t.Setenv("GRIDBOOK_ASSETS", t.TempDir())
			write(t, filepath.Join(os.Getenv("GRIDBOOK_ASSETS"), "lib.js"), genuine)
		}, 0},
		"not among the supplied": {func(t *testing.T) { t.Setenv("GRIDBOOK_ASSETS", t.TempDir()) }, 1},
		"cached":                 {func(t *testing.T) { write(t, cached(), genuine) }, 0},
		"damaged in the cache":   {func(t *testing.T) { write(t, cached(), genuine[1:]) }, 1},
		"npm":                    {func(t *testing.T) { fakeNPM(t, genuine) }, 0},
		"altered in npm":         {func(t *testing.T) { fakeNPM(t, "var lib = 2") }, 1},
		"CDN":                    {func(*testing.T) {}, 1},
	} {
		t.Run(name, func(t *testing.T) {
			bareMachine(t)
			cdn, requests := fakeCDN(t, genuine)
			c.prepare(t)
			for range 2 {
				files, err := (&Store{cdn: cdn}).files(t.Context(), lib)
				if err != nil || string(files[lib.Script]) != genuine {
					t.Fatalf("got %q, %v", files, err)
				}
				t.Setenv("PATH", t.TempDir()) // The second run needs no npm either.
			}
			if requests.Load() != c.requests {
				t.Errorf("%d requests to the CDN, want %d", requests.Load(), c.requests)
			}
		})
	}
}

func TestFailedDownloadSaysHowToSupplyEveryFile(t *testing.T) {
	for content, cause := range map[string]string{"": "404 Not Found", "a login page": "its SHA-256 is"} {
		bareMachine(t)
		cdn, _ := fakeCDN(t, content)
		_, err := (&Store{cdn: cdn}).files(t.Context(), lib)
		byHand := cdn + "/lib@1.0.0/dist/lib.js as lib.js"
		for _, want := range []string{"npm: it is not installed", cause, "set GRIDBOOK_ASSETS", byHand} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("the error lacks %q: %v", want, err)
			}
		}
		if data, _ := lib.local(); data != nil {
			t.Errorf("the cache kept %q", data)
		}
	}
}

func TestCheckTellsMissingFromDamaged(t *testing.T) {
	bareMachine(t)
	if err := New("").Check(); !errors.Is(err, ErrMissing) || !strings.Contains(err.Error(), "echarts, mathjax") {
		t.Errorf("on a bare machine: %v", err)
	}
	path := filepath.Join(t.TempDir(), "echarts.min.js")
	write(t, path, "another version")
	t.Setenv("GRIDBOOK_ASSETS", filepath.Dir(path))
	if err := New("").Check(); err == nil || errors.Is(err, ErrMissing) || !strings.Contains(err.Error(), path) {
		t.Errorf("with a wrong file: %v", err)
	}
}

func TestLoaderPinsTheSameECharts(t *testing.T) {
	echarts := findPackage("echarts")
	sum, err := hex.DecodeString(echarts.Files[echarts.Script])
	testenv.Must(t, err)
	address := echarts.address(New("").cdn, echarts.Script)
	for _, want := range []string{address, "sha256-" + base64.StdEncoding.EncodeToString(sum)} {
		if !strings.Contains(markup.Loader(), want) {
			t.Errorf("the loader lacks %s", want)
		}
	}
}
