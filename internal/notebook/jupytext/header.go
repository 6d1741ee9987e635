package jupytext

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"gridbook/internal/lazy"
	"gridbook/internal/notebook/ipynb"
)

// frontMatterSpan returns the indexes of the two lines of dashes, and whether the
// lines start with any. The end is -1 if the second is missing.
func frontMatterSpan(lines []string) (start, end int, found bool) {
	isRule := func(line string) bool { return strings.TrimSpace(line) == "---" }
	// Jupytext can hide the front matter in a comment.
	start = slices.IndexFunc(lines, func(line string) bool {
		return !isBlank(line) && strings.TrimSpace(line) != "<!--"
	})
	if start < 0 || !isRule(lines[start]) {
		return 0, 0, false
	}
	if end = slices.IndexFunc(lines[start+1:], isRule); end >= 0 {
		end += start + 1
	}
	return start, end, true
}

// The key "jupytext" is at the top in MyST, which is another format.
var (
	jupyterKey = lazy.Regexp(`^jupyter\s*:`)
	mystKey    = lazy.Regexp(`^jupytext\s*:`)
)

// HasFrontMatter reports whether the start of a Markdown file has Jupytext's front matter.
func HasFrontMatter(data []byte) bool {
	lines, err := splitLines("", data)
	if err != nil {
		lines = strings.Split(string(data), "\n") // so that Parse can say what is wrong
	}
	start, end, found := frontMatterSpan(lines)
	if end < 0 {
		end = len(lines)
	}
	return found && slices.ContainsFunc(lines[start:end], func(line string) bool {
		return jupyterKey().MatchString(line) || mystKey().MatchString(line)
	})
}

const otherFormat = `found Jupytext's %s format, expected its Markdown: convert it with "jupytext --to md"`

// frontMatter reads the notebook's metadata. Other keys become a raw cell, as in Jupytext.
func (p *parser) frontMatter() error {
	start, end, found := frontMatterSpan(p.lines)
	if !found {
		return nil
	}
	if end < 0 {
		if slices.ContainsFunc(p.lines, jupyterKey().MatchString) {
			return p.errorf(start, "the front matter is not closed: expected a line with only ---")
		}
		return nil
	}
	// Blank lines stand for the others, so that YAML's errors have the file's line.
	ours := make([]string, end)
	var others []string
	inJupyter := false
	for i := start + 1; i < end; i++ {
		line := p.lines[i]
		if mystKey().MatchString(line) {
			return p.errorf(i, otherFormat, "MyST")
		}
		if line != "" && !strings.ContainsAny(line[:1], " \t#") {
			inJupyter = jupyterKey().MatchString(line)
		}
		if inJupyter {
			ours[i] = line
		} else {
			others = append(others, line)
		}
	}
	if err := p.metadata(strings.Join(ours, "\n"), start); err != nil {
		return err
	}
	if slices.ContainsFunc(others, func(line string) bool { return !isBlank(line) }) {
		p.add(ipynb.Cell{Type: ipynb.Raw}, start, end+1).Source = "---\n" + strings.Join(others, "\n") + "\n---"
	}
	if hidden := !isBlank(strings.Join(p.lines[:start], "")); hidden {
		p.at = end
		end = max(end, p.find(func(line string) bool { return strings.Contains(line, "-->") }))
	}
	p.at = end + 1
	return nil
}

var yamlError = lazy.Regexp(`line (\d+): (.*)`)

func (p *parser) metadata(source string, start int) error {
	value, err := fromYAML(source)
	if err != nil {
		line, cause := start+1, err.Error()
		if m := yamlError().FindStringSubmatch(cause); m != nil {
			line, _ = strconv.Atoi(m[1])
			cause = m[2]
		}
		return p.errorf(line-1, "the front matter is not valid YAML: %s", cause)
	}
	root, _ := value.(map[string]any)
	metadata, isMap := root["jupyter"].(map[string]any)
	if !isMap && root["jupyter"] != nil {
		return p.errorf(start+1, `found %v under "jupyter", expected keys such as "kernelspec"`, root["jupyter"])
	}
	if metadata["kernelspec"] != nil || metadata["language_info"] != nil {
		clear(p.nb.Metadata)
	}
	maps.Copy(p.nb.Metadata, metadata)

	if format := p.nb.Setting("jupytext", representation, "format_name"); format != "" && format != "markdown" {
		return p.errorf(start+1, otherFormat, format)
	}
	language := p.nb.Setting("jupytext", "main_language")
	if language != "" && metadata["kernelspec"] == nil && language != "go" {
		p.nb.Metadata["language_info"] = map[string]any{"name": language}
		delete(p.nb.Metadata, "kernelspec")
	}
	p.byJupytext = p.nb.Setting("jupytext", representation, "jupytext_version") != ""
	settings, _ := metadata["jupytext"].(map[string]any)
	if delete(settings, representation); len(settings) == 0 {
		delete(p.nb.Metadata, "jupytext")
	}
	return nil
}

// representation is the key of what describes the file, and not the notebook.
const representation = "text_representation"

// fromYAML returns the value that a notebook's JSON would hold for some YAML.
func fromYAML(source string) (any, error) {
	var value any
	if err := yaml.Unmarshal([]byte(source), &value); err != nil {
		return nil, err
	}
	data, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	value, _, err = ipynb.ParseValue(string(data))
	return value, err
}

func writeFrontMatter(b *strings.Builder, nb *ipynb.Notebook) error {
	data, err := json.Marshal(nb.WithoutOutputs().Metadata)
	if err != nil {
		return err
	}
	var metadata map[string]any // with numbers that YAML knows for numbers
	if err := json.Unmarshal(data, &metadata); err != nil {
		return err
	}
	if metadata == nil {
		metadata = map[string]any{}
	}
	settings := map[string]any{}
	if earlier, ok := metadata["jupytext"].(map[string]any); ok {
		settings = earlier
	}
	settings[representation] = map[string]any{"extension": ".md", "format_name": "markdown", "format_version": "1.3"}
	if nb.Setting("kernelspec", "language") == "" {
		settings["main_language"] = nb.Language()
	}
	metadata["jupytext"] = settings

	b.WriteString("---\n")
	enc := yaml.NewEncoder(b)
	enc.SetIndent(2)
	if err := enc.Encode(map[string]any{"jupyter": metadata}); err != nil {
		return err
	}
	b.WriteString("---\n")
	return nil
}
