package markup

// A Shower is a value of the library that shows itself, such as recorded steps.
// It embeds [Shown], so that no type of a user's is one by chance.
type Shower interface {
	Show()
	marked
}

type marked interface{ shown() }

var _ marked = Shown{}

// Shown marks a [Shower].
type Shown struct{}

func (Shown) shown() {}
