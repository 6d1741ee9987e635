package sandbox

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/tetratelabs/wazero/experimental/sys"
	"github.com/tetratelabs/wazero/experimental/sysfs"
	wasi "github.com/tetratelabs/wazero/sys"
)

// Data is the lesson's files, as a program can read them.
type Data struct {
	Root string // a folder of this machine
	Dir  string // the program's own folder, as a slash path from Root
	// Rations says how often one run may open some of the files, by their paths from Root.
	Rations map[string]int
}

// files is a program's file system: the lesson's files, which it cannot change, and among them its own.
type files struct {
	sys.UnimplementedFS
	lesson, own sys.FS
	ownDir      string
	rations     map[string]int
	onOpen      func(name string)
	left        int // bytes that may yet be written
}

func newFiles(data Data, own string, onOpen func(name string)) *files {
	lesson := &sysfs.ReadFS{FS: sysfs.DirFS(data.Root)}
	return &files{lesson: lesson, own: sysfs.DirFS(own), ownDir: own, rations: data.Rations, onOpen: onOpen, left: maxWritten}
}

// holder returns the file system that has a name, or would have it if it were made.
func (f *files) holder(name string) sys.FS {
	if _, errno := f.lesson.Stat(name); errno == 0 {
		return f.lesson
	}
	if _, errno := f.lesson.Stat(path.Dir(name)); errno == 0 {
		_ = os.MkdirAll(filepath.Join(f.ownDir, path.Dir(name)), 0o700) // or else making the file fails
	}
	return f.own
}

// spend reports whether there is room for some more bytes, and takes it.
func (f *files) spend(bytes int) bool {
	f.left -= bytes
	return f.left >= 0
}

// entrySize is what a file or a folder costs for being there.
const entrySize = 16 << 10

func (f *files) OpenFile(name string, flag sys.Oflag, _ fs.FileMode) (sys.File, sys.Errno) {
	holder := f.holder(name)
	if info, _ := holder.Stat(name); holder == f.lesson && !info.Mode.IsDir() {
		f.onOpen(name)
		if left, rationed := f.rations[name]; rationed {
			if left == 0 {
				return nil, sys.EACCES
			}
			f.rations[name]--
		}
	}
	if holder == f.lesson && flag&(sys.O_CREAT|sys.O_TRUNC) != 0 || flag&sys.O_CREAT != 0 && !f.spend(entrySize) {
		return nil, sys.EROFS
	}
	opened, errno := holder.OpenFile(name, flag, 0o600)
	if errno != 0 {
		return nil, errno
	}
	return file{opened, f}, 0
}

func (f *files) Stat(name string) (wasi.Stat_t, sys.Errno)  { return f.holder(name).Stat(name) }
func (f *files) Lstat(name string) (wasi.Stat_t, sys.Errno) { return f.Stat(name) }
func (f *files) Unlink(name string) sys.Errno               { return f.holder(name).Unlink(name) }
func (f *files) Rmdir(name string) sys.Errno                { return f.holder(name).Rmdir(name) }

func (f *files) Mkdir(name string, _ fs.FileMode) sys.Errno {
	if !f.spend(entrySize) {
		return sys.EROFS
	}
	return f.holder(name).Mkdir(name, 0o700)
}

func (f *files) Rename(from, to string) sys.Errno {
	if f.holder(to) != f.own {
		return sys.EROFS
	}
	return f.holder(from).Rename(from, to)
}

// A file is an open one, whose writes count.
type file struct {
	sys.File
	system *files
}

func (f file) Write(data []byte) (int, sys.Errno) {
	if !f.system.spend(len(data)) {
		return 0, sys.EIO
	}
	return f.File.Write(data)
}

func (f file) Pwrite(data []byte, offset int64) (int, sys.Errno) {
	if !f.system.spend(len(data)) {
		return 0, sys.EIO
	}
	return f.File.Pwrite(data, offset)
}

func (f file) Truncate(size int64) sys.Errno {
	if !f.system.spend(int(size)) {
		return sys.EIO
	}
	return f.File.Truncate(size)
}
