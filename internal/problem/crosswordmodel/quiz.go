package crosswordmodel

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gridbook/internal/explorer"
	"gridbook/internal/text"
	"gridbook/solvers/crossword"
)

// offered is the most words that a question offers of each sort, right and wrong.
const offered = 6

// A quiz asks which of some words the next step leaves, or takes back.
type quiz struct {
	prompt string
	rule   string   // the hint after a wrong answer
	words  []string // in alphabetical order, which gives nothing away
	right  []string
}

// quiz returns the question on the step after s.Step, which must exist.
func (b *board) quiz(s explorer.State) quiz {
	t := b.trace(s)
	next := t.steps[s.Step]
	before := b.left(t, s.Step, next.Slot)
	switch next.Kind {
	case crossword.Found:
		return quiz{prompt: "Every slot has a word."}
	case crossword.Undo:
		var placed []string
		for fill, i := b.fill(s), 0; i < len(b.slots); i++ {
			if word := fill.Word(b.slots[i]); word != "" {
				placed = append(placed, word)
			}
		}
		return newQuiz("The search cannot go on from here. Which word does it take back?",
			"Backtracking undoes its latest choice.", []string{next.Word}, placed)
	case crossword.Remove:
		since := fmt.Sprintf("now that %q is used in %v", next.Word, next.Cause)
		rule := "A word is used only as often as it is listed."
		switch next.Reason {
		case crossword.Clash:
			since = fmt.Sprintf("once they must agree with %q in %v", next.Word, next.Cause)
			rule = fmt.Sprintf("Look at the letter at %v.", next.Cell)
		case crossword.NoPartner:
			since = fmt.Sprintf("once each must agree with some candidate of %v", next.Cause)
			rule = fmt.Sprintf("Which letters can %v put at %v?", next.Cause, next.Cell)
		}
		prompt := fmt.Sprintf("Which of these words are left for %v, %s?", next.Slot, since)
		return newQuiz(prompt, rule, next.Candidates(next.Slot), before)
	}
	prompt := fmt.Sprintf("The search turns to %v. Which of these words are left for it?", next.Slot)
	rule := "A word must agree with the letters in the slot, and not be used elsewhere."
	if t.strategy == crossword.ArcConsistency {
		rule = "A word must agree with the letters in the slot, and not have been struck out at an earlier step."
	}
	tried := t.tried(s.Step, next.Slot)
	if len(tried) > 0 {
		prompt = fmt.Sprintf("The search is back at %v. Which of these words are left to try there?", next.Slot)
		rule += " One that was just taken back from there is not tried again."
	}
	otherLength := func(w string) bool { return len(b.Letters(w)) != next.Slot.Len }
	slices.Reverse(tried) // the latest is the most tempting, so it is sure to be offered
	return newQuiz(prompt, rule, before, append(tried, slices.DeleteFunc(b.Words(), otherLength)...))
}

// newQuiz offers a few of the right words, and a few others from a pool.
func newQuiz(prompt, rule string, right, pool []string) quiz {
	q := quiz{prompt: prompt, rule: rule, right: right[:min(len(right), offered)]}
	q.words = slices.Clone(q.right)
	for _, word := range pool {
		same := func(w string) bool { return strings.EqualFold(w, word) }
		known := slices.ContainsFunc(right, same) || slices.ContainsFunc(q.words, same)
		if !known && len(q.words) < len(q.right)+offered {
			q.words = append(q.words, word)
		}
	}
	slices.Sort(q.words)
	if len(q.words) == 0 {
		q.prompt = "No word is as long as the next slot."
	}
	return q
}

func (q quiz) question() *explorer.Question {
	if len(q.words) == 0 {
		return explorer.AskToStep(q.prompt)
	}
	question := &explorer.Question{Prompt: q.prompt}
	for i, word := range q.words {
		question.Options = append(question.Options, explorer.Option{Value: strconv.Itoa(i), Label: word})
	}
	return question
}

// check marks an answer: the indexes of the words that were ticked.
func (q quiz) check(s *explorer.State, answer string) {
	ticked := strings.Fields(answer)
	missing := 0
	for i, word := range q.words {
		switch right, chosen := slices.Contains(q.right, word), slices.Contains(ticked, strconv.Itoa(i)); {
		case chosen && !right:
			s.Mark(false, fmt.Sprintf("It is not %q. %s", word, q.rule))
			return
		case right && !chosen:
			missing++
		}
	}
	if missing > 0 {
		s.Mark(false, fmt.Sprintf("Tick %s. %s", text.Count(missing, "more word"), q.rule))
		return
	}
	s.Mark(true, "")
}
