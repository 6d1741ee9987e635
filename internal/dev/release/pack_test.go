package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io/fs"
	"maps"
	"testing"
	"testing/fstest"
	"time"

	"gridbook/internal/dev/testenv"
)

func TestZipKeepsFilesButNotTheirDates(t *testing.T) {
	pack := func(date time.Time) []byte {
		files, err := readTree(fstest.MapFS{
			"top/gridbook.exe": {Data: []byte("MZ"), ModTime: date},
			"top/docs/a.md":    {Data: []byte("# A"), ModTime: date},
		})
		if err != nil {
			t.Fatal(err)
		}
		data, err := packZip(files)
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	data := pack(time.Unix(1e9, 0))
	if !bytes.Equal(data, pack(time.Unix(2e9, 0))) {
		t.Error("the archive depends on its files' dates")
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	if got, err := fs.ReadFile(archive, "top/docs/a.md"); string(got) != "# A" {
		t.Errorf("a.md holds %q: %v", got, err)
	}
	if info, err := fs.Stat(archive, "top/gridbook.exe"); err != nil || info.Mode() != 0o755 {
		t.Errorf("the binary is %v: %v", info, err)
	}
}

func TestTarCanBeUnpackedAndRun(t *testing.T) {
	files := testenv.Value(readTree(fstest.MapFS{"top/gridbook": {Mode: 0o600}, "top/LICENSE": {Mode: 0o700}}))
	archive := tar.NewReader(testenv.Value(gzip.NewReader(bytes.NewReader(testenv.Value(packTar(files))))))
	modes := map[string]fs.FileMode{}
	for header, err := archive.Next(); err == nil; header, err = archive.Next() {
		modes[header.Name] = header.FileInfo().Mode().Perm()
	}
	want := map[string]fs.FileMode{"top/": 0o755, "top/gridbook": 0o755, "top/LICENSE": 0o644}
	if !maps.Equal(modes, want) {
		t.Errorf("the modes are %v, want %v", modes, want)
	}
}
