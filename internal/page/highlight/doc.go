// Package highlight turns source code and terminal output into coloured HTML.
//
// Chroma splits code into tokens. They are given a few classes in place of
// colours, so that the page's style sheet can suit either theme.
package highlight
