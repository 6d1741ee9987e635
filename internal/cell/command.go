package cell

import (
	"slices"
	"strings"
	"unicode"
)

// A Command is a line that starts with "%" or "!".
type Command struct {
	Name string   // "%env", "%%writefile", "!" or "!*"
	Args []string // split at spaces, except between double quotes
	Text string   // a shell command's text, or the rest of the cell after a cell magic
	Line int

	Start, End int // its offsets in the cell, which take in a cell magic's text
}

func (c Command) opensMain() bool { return c.Name == "%%" || c.Name == "%main" }

// commentPrefix lets a command pass for a Go comment.
const commentPrefix = "//gonb:"

// cellMagics take the rest of the cell as their text.
var cellMagics = []string{"%%writefile", "%%script", "%%bash", "%%sh"}

// IsGo reports whether a cell's text is Go, and not that of a cell magic such as %%bash.
func IsGo(text string) bool {
	commands, _ := splitCommands(normalize(text))
	return len(commands) == 0 || !slices.Contains(cellMagics, commands[0].Name)
}

// splitCommands returns a cell's commands, and its text with those lines
// blanked, so that the Go code keeps its offsets.
func splitCommands(text string) (commands []Command, code string) {
	blanked := []byte(text)
	var closer string // what ends the raw string or comment that is open
	for offset, number := 0, 1; offset < len(text); {
		line, _, _ := strings.Cut(text[offset:], "\n")
		end := offset + len(line)
		content, ok := commandText(strings.TrimSuffix(line, "\r"))
		if closer != "" || !ok {
			closer = openAfter(line, closer)
			offset, number = end+1, number+1
			continue
		}
		for strings.HasSuffix(content, `\`) && end < len(text) {
			next, _, _ := strings.Cut(text[end+1:], "\n")
			content = content[:len(content)-1] + " " + strings.TrimPrefix(strings.TrimSuffix(next, "\r"), commentPrefix)
			end += 1 + len(next)
		}
		cmd := parseCommand(content)
		if slices.Contains(cellMagics, cmd.Name) {
			if cmd.Text = text[min(end+1, len(text)):]; cmd.Text != "" && !strings.HasSuffix(cmd.Text, "\n") {
				cmd.Text += "\n"
			}
			end = len(text)
		}
		cmd.Line, cmd.Start, cmd.End = number, offset, end
		commands = append(commands, cmd)
		blank(blanked[offset:end])
		offset, number = end+1, number+1+strings.Count(text[offset:end], "\n")
	}
	return commands, string(blanked)
}

// commandText returns a line without its prefix, if it is a command. A line of
// Go can start with "!" but never with "%", so only "%" may be indented.
func commandText(line string) (string, bool) {
	line = strings.TrimPrefix(line, commentPrefix)
	if trimmed := strings.TrimLeftFunc(line, unicode.IsSpace); strings.HasPrefix(trimmed, "%") {
		return trimmed, len(strings.TrimSpace(trimmed)) > 1
	}
	return line, len(line) > 1 && line[0] == '!'
}

func parseCommand(text string) Command {
	if script, ok := strings.CutPrefix(text, "!"); ok {
		script = strings.TrimSpace(script)
		if script, ok := strings.CutPrefix(script, "*"); ok {
			return Command{Name: "!*", Text: script}
		}
		return Command{Name: "!", Text: script}
	}
	words := splitArgs(text[1:])
	if len(words) == 0 {
		return Command{Name: "%"}
	}
	return Command{Name: "%" + words[0], Args: words[1:]}
}

// splitArgs splits text at spaces. Between double quotes, spaces are kept and a
// backslash escapes the next character.
func splitArgs(text string) []string {
	var words []string
	var word strings.Builder
	var started, quoted, escaped bool
	for _, r := range text {
		switch {
		case escaped:
			switch r {
			case 'n':
				r = '\n'
			case 't':
				r = '\t'
			}
			word.WriteRune(r)
			escaped = false
		case r == '\\' && quoted:
			escaped = true
		case r == '"':
			quoted, started = !quoted, true
		case quoted || !unicode.IsSpace(r):
			word.WriteRune(r)
			started = true
		case started:
			words, started = append(words, word.String()), false
			word.Reset()
		}
	}
	if started {
		words = append(words, word.String())
	}
	return words
}

// openAfter returns what would end the raw string or block comment that is open
// at the end of a line of Go, given the same for its start.
func openAfter(line, closer string) string {
	for line != "" {
		switch {
		case closer != "":
			_, rest, closed := strings.Cut(line, closer)
			if !closed {
				return closer
			}
			line, closer = rest, ""
		case strings.HasPrefix(line, "//"):
			return ""
		case strings.HasPrefix(line, "/*"):
			line, closer = line[2:], "*/"
		case line[0] == '`':
			line, closer = line[1:], "`"
		case line[0] == '"' || line[0] == '\'':
			i := 1
			for ; i < len(line) && line[i] != line[0]; i++ {
				if line[i] == '\\' {
					i++
				}
			}
			line = line[min(i+1, len(line)):]
		default:
			line = line[1:]
		}
	}
	return closer
}

// blank turns all but line ends into spaces.
func blank(text []byte) {
	for i, b := range text {
		if b != '\n' {
			text[i] = ' '
		}
	}
}
