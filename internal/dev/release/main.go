// Release builds gridbook's archives and their checksums, without cgo. Run it
// at the top of the checkout:
//
//	go run ./internal/dev/release [-o DIR] [-version V] [OS/ARCH...]
//
// With no platform named it builds all six. The same source and the same Go
// give the same bytes.
package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

var platforms = []string{
	"linux/amd64", "linux/arm64",
	"darwin/amd64", "darwin/arm64",
	"windows/amd64", "windows/arm64",
}

func main() {
	log.SetFlags(0)
	dir := flag.String("o", "dist", "the `folder` to write to")
	version := flag.String("version", "", "the release's name (default: what git describe says)")
	flag.Parse()
	if flag.NArg() > 0 {
		platforms = flag.Args()
	}
	if err := release(*dir, *version, platforms); err != nil {
		log.Fatal("release: ", err)
	}
}

func release(dir, version string, platforms []string) error {
	if version == "" {
		out, err := exec.Command("git", "describe", "--tags", "--always", "--dirty").Output()
		if err != nil {
			return fmt.Errorf("git describe: %w; name the release with -version", err)
		}
		version = strings.TrimSpace(string(out))
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	var sums []byte
	for _, platform := range platforms {
		name, data, err := archive(version, platform)
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, data, 0o644); err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(data), name)
		fmt.Println(path)
	}
	return os.WriteFile(filepath.Join(dir, "SHA256SUMS"), sums, 0o644)
}

// archive returns one platform's archive: a folder with the binary and the manual.
func archive(version, platform string) (name string, data []byte, err error) {
	goos, goarch, ok := strings.Cut(platform, "/")
	if !ok {
		return "", nil, fmt.Errorf("expected OS/ARCH, such as %s", platforms[0])
	}
	stage, err := os.MkdirTemp("", "gridbook-release-")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(stage)

	name = fmt.Sprintf("gridbook-%s-%s-%s", version, goos, goarch)
	folder := filepath.Join(stage, name)
	if err := copyManual(folder); err != nil {
		return "", nil, err
	}
	build := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-gcflags=all=-dwarf=false",
		"-ldflags=-s -w -X gridbook/internal/cli.release="+version,
		"-o", folder+string(filepath.Separator), ".")
	build.Env = append(os.Environ(), "GOGC=400", "CGO_ENABLED=0", "GOOS="+goos, "GOARCH="+goarch)
	if out, err := build.CombinedOutput(); err != nil {
		return "", nil, fmt.Errorf("go build: %w\n%s", err, out)
	}
	files, err := readTree(os.DirFS(stage))
	if err != nil {
		return "", nil, err
	}
	if goos == "windows" {
		data, err = packZip(files)
		return name + ".zip", data, err
	}
	data, err = packTar(files)
	return name + ".tar.gz", data, err
}

func copyManual(folder string) error {
	if err := os.CopyFS(filepath.Join(folder, "docs"), os.DirFS("docs")); err != nil {
		return err
	}
	for _, name := range []string{"README.md", "LICENSE"} {
		data, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(folder, name), data, 0o644); err != nil {
			return err
		}
	}
	return nil
}
