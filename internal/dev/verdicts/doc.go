// Package verdicts has only tests. They hold the kernel, a live page and the marker to one verdict
// on each of a table of answers, right and wrong, to lessons that are not the course's.
package verdicts
