// Package example tests the manual's worked lessons, in docs/examples, as a teacher
// and a class would use them: exported, in JupyterLab, live, judged and marked.
package example
