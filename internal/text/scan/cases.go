package scan

import (
	"io"
	"iter"
)

// Cases yields the cases of a text that has one or more, and no count of them.
// read reads one; later tells it that another came before. The first error ends
// the sequence, and may come between two cases: a text that cannot be read to its
// end is never taken for a shorter one.
func Cases[Case any](name string, in io.Reader, read func(r *Reader, later bool) (Case, error)) iter.Seq2[Case, error] {
	return func(yield func(Case, error) bool) {
		r := NewReader(name, in)
		for later := false; !later || r.More(); later = true {
			if c, err := read(r, later); !yield(c, err) || err != nil {
				return
			}
		}
		if err := r.Err(); err != nil {
			var none Case
			yield(none, err)
		}
	}
}
