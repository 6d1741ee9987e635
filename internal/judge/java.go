package judge

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"

	"gridbook/internal/lazy"
	"gridbook/internal/text"
)

func javac(source, dir string) []string { return []string{"-encoding", "UTF-8", "-d", dir, source} }

// javaToken matches a comment, a literal, a brace, or a public class with its name (group 1).
var javaToken = lazy.Regexp(`(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[{}]|` +
	`\bpublic\s+(?:\w+\s+)*?(?:class|record|enum|interface)\s+([\pL\pN_$]+)`)

// forJavac names a source after its public class, as javac demands. Bytes that are not
// UTF-8, which it refuses even in a comment, become question marks.
func forJavac(name string, source []byte) (string, []byte) {
	source, _ = io.ReadAll(text.Decoder(bytes.NewReader(source))) // it is in memory
	source = bytes.ToValidUTF8(source, []byte("?"))
	depth := 0
	for _, m := range javaToken().FindAllSubmatch(source, -1) {
		switch {
		case m[0][0] == '{':
			depth++
		case m[0][0] == '}':
			depth--
		case m[1] != nil && depth == 0:
			return string(m[1]) + ".java", source
		}
	}
	return name, source
}

// javaCommand runs the class that has the compiled file's name, or else the class Main.
func javaCommand(compiler, _, dir string) ([]string, error) {
	// The java beside the compiler can run what that wrote; another on PATH may be older.
	java, err := exec.LookPath(filepath.Join(filepath.Dir(compiler), "java"))
	if err != nil {
		if java, err = exec.LookPath("java"); err != nil {
			return nil, err
		}
	}
	own := ""
	classes := map[string]string{} // each one's full name, by its short one
	err = fs.WalkDir(os.DirFS(dir), ".", func(file string, _ fs.DirEntry, err error) error {
		if name, ok := strings.CutSuffix(file, ".class"); ok {
			classes[path.Base(name)] = strings.ReplaceAll(name, "/", ".")
		} else if strings.EqualFold(path.Ext(file), ".java") {
			own = strings.TrimSuffix(file, path.Ext(file))
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	for _, name := range []string{own, "Main"} {
		if class, ok := classes[name]; ok {
			return []string{java, "-Xss64m", "-DONLINE_JUDGE=true", "-cp", dir, class}, nil
		}
	}
	return nil, &CompileError{fmt.Sprintf("found no class %s or Main, expected one with the method main", own)}
}
