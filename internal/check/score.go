package check

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
)

// A Subtask is how a program did on one group of tests.
type Subtask struct {
	Name   string  `json:"name"`
	Points float64 `json:"points"`
	Status Status  `json:"status"`
	Kind   Kind    `json:"kind,omitempty"`
}

// Untried is the status of a subtask whose tests are all secret. No verdict has it.
const Untried Status = "untried"

// Points returns the points of the subtasks that have one of some statuses, or of all if none is given.
func Points(subtasks []Subtask, statuses ...Status) (sum float64) {
	for _, s := range subtasks {
		if statuses == nil || slices.Contains(statuses, s.Status) {
			sum += s.Points
		}
	}
	return sum
}

// Number writes points with at most two decimals.
func Number(points float64) string {
	return strconv.FormatFloat(math.Round(points*100)/100, 'f', -1, 64)
}

var kindWords = map[Kind]string{
	Wrong: "wrong answer", Unwritten: "not written yet", Panicked: "panics", Crashed: "crashes", Exited: "ends the program",
	Stuck: "waits for ever", TooSlow: "out of time", TooDeep: "out of stack", TooBig: "out of memory",
}

// Scored returns the verdict of the named check on all its subtasks. It has nothing of their tests.
func Scored(name string, subtasks []Subtask) Verdict {
	v := Verdict{Name: name, Status: Passed, Subtasks: subtasks}
	v.Message = fmt.Sprintf("%s scores %s of %s.", name, Number(Points(subtasks, Passed)), Number(Points(subtasks)))
	if secret := Points(subtasks, Untried); secret > 0 {
		v.Message += fmt.Sprintf(" Another %s depend on secret tests, which are tried when it is marked.", Number(secret))
	}
	for _, s := range subtasks {
		worth := "/" + Number(s.Points)
		line := Fact{"✗ 0" + worth, s.Name + ": " + kindWords[s.Kind]}
		switch s.Status {
		case Passed:
			line = Fact{"✓ " + Number(s.Points) + worth, s.Name}
		case Untried:
			line = Fact{"? –" + worth, s.Name + ": secret"}
		case ToDo:
			line = Fact{"○ 0" + worth, s.Name}
		case Failed:
			v.Status, v.Kind = Failed, cmp.Or(v.Kind, s.Kind)
		}
		if s.Points == 0 && s.Status == ToDo {
			continue
		} else if s.Points == 0 {
			line.Label = string([]rune(line.Label)[0])
		}
		v.Facts = append(v.Facts, line)
	}
	if v.Status == Passed && slices.ContainsFunc(subtasks, func(s Subtask) bool { return s.Status == ToDo }) {
		v.Status, v.Kind = ToDo, Unwritten
		v.Message += " Put your code in place of the panic, run that cell, then run this one again."
	}
	return v
}

// Share returns the part of its points that a cell earns with some verdicts, from 0 to 1:
// the least that any of its checks scores. An untried subtask costs nothing.
func Share(verdicts []Verdict) float64 {
	least := 1.0
	for i, v := range verdicts {
		switch total := Points(v.Subtasks); {
		case v.Part && i < len(verdicts)-1: // a later one sums it up
		case total > 0:
			least = min(least, Points(v.Subtasks, Passed, Untried)/total)
		case v.Status != Passed || v.Part:
			return 0
		}
	}
	return least
}
