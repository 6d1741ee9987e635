package assets

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
)

// link joins ES modules into one classic script, since a page opened from a
// file cannot import. Each module becomes a function that returns its exports,
// and runs after those it imports. generated holds modules that have no file.
//
// It knows three forms, each at the start of a line, and refuses any other:
//
//	import { a, b as c } from "./x.js";
//	import "./x.js";
//	export function, async function, const or class
func link(files fs.FS, generated map[string]string, entries ...string) (string, error) {
	l := linker{
		files: files, generated: generated, done: map[string]linked{},
		imports: regexp.MustCompile(`^import\s+(?:\{([^}]*)\}\s+from\s+)?"(\.[^"]*)";`),
		exports: regexp.MustCompile(`^export (?:async function|function|const|class)[ *]+([\w$]+)`),
	}
	for _, entry := range entries {
		if _, err := l.add(entry, nil); err != nil {
			return "", fmt.Errorf("linking the browser runtime: %w", err)
		}
	}
	return "(() => {\n\"use strict\";\n" + l.out.String() + "})();\n", nil
}

type linker struct {
	files            fs.FS
	generated        map[string]string
	imports, exports *regexp.Regexp
	done             map[string]linked
	out              strings.Builder
}

// A linked module is a variable of the script, which holds its exports.
type linked struct {
	variable string
	exports  []string
}

// add writes a module, after those it imports. importers led to it.
func (l *linker) add(name string, importers []string) (linked, error) {
	if m, ok := l.done[name]; ok {
		return m, nil
	}
	if slices.Contains(importers, name) {
		return linked{}, fmt.Errorf("import cycle: %s, %s", strings.Join(importers, ", "), name)
	}
	source, ok := l.generated[name]
	if !ok {
		data, err := fs.ReadFile(l.files, name)
		if err != nil {
			return linked{}, err
		}
		source = string(data)
	}
	var body strings.Builder
	var m linked
	for source != "" {
		translation, length, err := l.translate(name, source, &m, append(importers, name))
		if err != nil {
			return linked{}, err
		}
		rest, next, _ := strings.Cut(source[length:], "\n")
		body.WriteString(translation + rest + "\n")
		source = next
	}
	m.variable = fmt.Sprintf("$module%d", len(l.done))
	fmt.Fprintf(&l.out, "// %s\nconst %s = (() => {\n%sreturn { %s };\n})();\n",
		name, m.variable, body.String(), strings.Join(m.exports, ", "))
	l.done[name] = m
	return m, nil
}

// translate returns what replaces the first bytes of source, which starts a line
// of module m, and how many they are: none, unless the line imports or exports.
func (l *linker) translate(name, source string, m *linked, importers []string) (string, int, error) {
	if !strings.HasPrefix(source, "import ") && !strings.HasPrefix(source, "export ") {
		return "", 0, nil
	}
	if export := l.exports.FindStringSubmatch(source); export != nil {
		m.exports = append(m.exports, export[1])
		return "", len("export "), nil
	}
	statement := l.imports.FindStringSubmatch(source)
	if statement == nil {
		line, _, _ := strings.Cut(source, "\n")
		return "", 0, fmt.Errorf("%s: found %q, expected a named import or an exported declaration", name, line)
	}
	from, err := l.add(path.Join(path.Dir(name), statement[2]), importers)
	if err != nil {
		return "", 0, err
	}
	for binding := range strings.SplitSeq(statement[1], ",") {
		if words := strings.Fields(binding); len(words) > 0 && !slices.Contains(from.exports, words[0]) {
			return "", 0, fmt.Errorf("%s: %s does not export %s", name, statement[2], words[0])
		}
	}
	return "const {" + strings.ReplaceAll(statement[1], " as ", ": ") + "} = " + from.variable + ";", len(statement[0]), nil
}

// constant returns a module's line that exports a string.
func constant(name, value string) string {
	quoted, _ := json.Marshal(value) // A string always encodes.
	return "export const " + name + " = " + string(quoted) + ";\n"
}

// stylesModule returns the module that holds all the CSS of a folder.
func stylesModule(files fs.FS, folder string) (string, error) {
	names, err := fs.Glob(files, folder+"/*.css")
	if err != nil {
		return "", err
	}
	var css []byte
	for _, name := range names {
		data, err := fs.ReadFile(files, name)
		if err != nil {
			return "", err
		}
		css = append(css, data...)
	}
	return constant("css", string(css)), nil
}
