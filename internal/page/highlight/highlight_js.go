package highlight

import "html"

// Code only escapes source, in the session of a live page. There it serves just the code
// blocks in a program's Markdown, and the lexers would add 1 MB to every live site.
func Code(_, source string) string { return html.EscapeString(source) }
