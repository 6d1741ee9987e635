package exercise

import (
	"gridbook/internal/check"
	"gridbook/kernel_ext/exercise/contest"
)

// To the supervisor each group of tests is a check of its own, so one that takes too long or
// crashes stops no other. The learner sees the first that fails, and then the score.

// A part is the group of tests that a checker tries.
type part struct {
	subtask      string // "" for the tests that are in none
	afterFailure bool   // an earlier group has failed
}

func (p *part) isSubtask() bool { return p != nil && p.subtask != "" }

// edit makes the report on a group one of several.
func (p *part) edit(r report) report {
	v := &r.verdict
	if v.Part, v.Unshown = true, v.Status != check.Failed || p.afterFailure; v.Unshown {
		v.Watchable = false
		return report{verdict: *v}
	}
	if p.isSubtask() {
		v.Facts = append(v.Facts, check.Fact{Label: "subtask", Value: p.subtask})
	}
	return r
}

// score tries the checker's own boards and then each subtask, and returns the verdict on them all.
func (c checker) score(suite contest.Suite) check.Verdict {
	failed := false
	try := func(group contest.Group, boards boxed) check.Subtask {
		result := check.Subtask{Name: group.Name, Points: group.Points}
		if boards.count() == 0 {
			result.Status = check.Untried
			return result
		}
		one := c
		if one.boards, one.part = boards, (&part{group.Name, failed}); failed {
			one.boards.Smaller, one.boards.Draw = nil, nil // nobody will see the board
		}
		v := one.takeTurn((*trial).full)
		result.Status, result.Kind, failed = v.Status, v.Kind, failed || v.Status == check.Failed
		return result
	}
	var results []check.Subtask
	if small := try(contest.Group{}, c.boards); small.Status == check.Failed || small.Status == check.ToDo {
		small.Name = "samples and other tests"
		results = append(results, small)
	}
	for _, group := range suite.Subtasks {
		results = append(results, try(group, inputs(suite, nil, group.Tests)))
	}
	return c.takeTurn(func(*trial) report { return report{verdict: check.Scored(c.name, results)} })
}
