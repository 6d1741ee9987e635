// Package course has no code, only the tests of the built-in lessons.
//
// They run each lesson in both editions, and once more with wrong answers. What
// they need to know about a lesson is in testdata/LESSON.txtar. Its comment lists
// claims, one on each line:
//
//	CELL | text in that cell's output | text in the prose that depends on it
//	given | why no cell shows it | text in the prose
//
// Each number above twelve in the prose must be part of a claim. In the archive,
// the file wrong/CELL is a plausible wrong version of that cell, and proof/NAME
// is an extra cell that runs after the lesson, for claims to refer to.
package course
