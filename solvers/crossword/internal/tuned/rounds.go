package tuned

import "math"

const (
	headStart = 15 << 20 // work for the complete search alone
	forEver   = math.MaxInt64 / 2
)

// solveModel returns up to want answers.
func solveModel(m *model, want int, meter *meter) [][]int32 {
	first := firstAnswer(m, meter)
	if first == nil {
		return nil
	}
	answers := [][]int32{m.numbers(first)}
	if want > 1 {
		// Start afresh: where a race left the search depends on timing.
		s := newSearch(m, meter)
		s.excluded = first
		if other := s.run(forEver); other != nil {
			answers = append(answers, m.numbers(other))
		}
	}
	return answers
}

// firstAnswer gives the complete search a head start, since that settles most
// puzzles for less than beliefs would cost. Then the beams join in.
func firstAnswer(m *model, meter *meter) []int32 {
	s := newSearch(m, meter)
	answer := s.run(headStart)
	if answer == nil { // A search that is doing well gets longer.
		answer = s.run((s.promise() - 1) * headStart)
	}
	switch {
	case answer != nil, s.exhausted, meter.stopped():
		return answer
	case suitsBeam(m):
		return runRounds(s)
	}
	return s.run(forEver)
}

// promise multiplies the complete search's share of the work. Once it has filled
// half the grid, it is likelier to finish than a beam is.
func (s *search) promise() int64 {
	if int(s.fewestOpen) < len(s.slots)/2 {
		return 8
	}
	return 1
}

// A round is one race of the beams and the complete search, counted from 0. Each
// does two to four times the work of the last, so the lost rounds cost little.
type round int

// sweeps returns how many sweeps the beliefs have had by the round.
func (r round) sweeps() int { return min(6+4*int(r), 24) }

// width returns how many fills a beam keeps. It grows eightfold in two rounds.
func (r round) width() int { return 512 << min(r*3/2, 12) }

// searchWork returns the complete search's share, which grows as the beams' does.
func (r round) searchWork() int64 { return headStart + int64(r.width())<<13 }

// tasks returns a beam from each corner of the grid, and then the complete search.
func (r round) tasks(guide *guide, s *search) []task {
	const corners = 4
	var tasks []task
	for corner := range corners {
		tasks = append(tasks, func(m *meter) ([]int32, bool) {
			variant := corners*int(r) + corner // Each round's beams spread in another shape.
			answer := runBeam(guide, variant, r.width(), m)
			return answer, answer != nil // A beam that fails has shown nothing.
		})
	}
	return append(tasks, func(m *meter) ([]int32, bool) {
		s.meter = m // It goes on from where the last round left it.
		answer := s.run(s.promise() * r.searchWork())
		return answer, answer != nil || s.exhausted
	})
}

// runRounds runs round after round, until one finds an answer, the complete search
// shows that there is none, or the meter stops.
func runRounds(s *search) []int32 {
	s.restart() // The beliefs must start from candidates that no guess has narrowed.
	beliefs, total := newBeliefs(s.store), s.meter
	for r := round(0); !s.exhausted; r++ {
		for beliefs.sweeps < r.sweeps() && !total.stopped() {
			beliefs.sweep(total)
		}
		if total.stopped() {
			break
		}
		if answer := race(r.tasks(newGuide(beliefs), s), total); answer != nil {
			return answer
		}
	}
	return nil
}

// suitsBeam reports whether beliefs and beams are affordable.
func suitsBeam(m *model) bool {
	const (
		maxPairs  = 4 << 20 // of a slot and a word: beliefs keep numbers for each
		maxCopies = 8192    // of words: each fill of a beam notes which it has used
		maxCells  = 16384
	)
	pairs, copies := 0, 0
	for i := range m.classes {
		c := &m.classes[i]
		if len(c.letters) >= math.MaxUint16 { // a tree can have a node for each
			return false
		}
		pairs, copies = pairs+len(c.slots)*len(c.words), copies+c.total
	}
	return pairs <= maxPairs && copies <= maxCopies && len(m.cells) <= maxCells
}
