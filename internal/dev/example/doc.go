// Package example tests the manual's worked lesson, docs/examples/breadth-first-search.md,
// as a teacher and a class would use it: exported, in JupyterLab, live, and marked.
package example
