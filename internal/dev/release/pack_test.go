package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"testing"
	"testing/fstest"
	"time"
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
