package grade

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"gridbook/internal/cell"
	"gridbook/internal/grade/sandbox"
	"gridbook/internal/host/library"
	"gridbook/internal/notebook/assignment"
)

// An examiner runs the trials of hand-ins. It is safe for concurrent use once it has run the solutions.
type examiner struct {
	box                    *sandbox.Box
	store                  store
	publicData, hiddenData sandbox.Data
	secretFiles            []string // those of hiddenData that students do not have
	packages               []string // those that the students' edition uses
	keep                   bool
	seed                   int
	limit                  time.Duration

	// solved is what came of the teacher's solution to each question. It is nil while they run.
	solved map[*assignment.Question]result
}

// examine returns, for each hand-in that is not nil, a result for each question. It calls
// begin with the index of each hand-in whose code is about to run.
func (x *examiner) examine(
	ctx context.Context, works []*assignment.Work, questions []*assignment.Question, begin func(work int),
) ([][]result, error) {
	results := make([][]result, len(works))
	var tasks []func(*sandbox.Task)
	var failure error
	for w, work := range works {
		results[w] = make([]result, len(questions))
		for i, q := range questions {
			if work == nil || q.Manual {
				continue
			}
			tasks = append(tasks, func(task *sandbox.Task) {
				var err error
				if results[w][i], err = x.try(ctx, task, work, q, func() { begin(w) }); err != nil {
					failure = err
				}
			})
		}
	}
	if err := x.box.Batch(ctx, tasks); err != nil {
		return nil, err
	}
	return results, failure
}

// try runs the trials of one answer, as far as the first that earns nothing.
func (x *examiner) try(
	ctx context.Context, task *sandbox.Task, work *assignment.Work, q *assignment.Question, ran func(),
) (r result, err error) {
	for _, t := range work.Trials(q, task.Catalog()) {
		if !t.Hidden || r.outcomes == nil {
			r.answer, r.notes = t.Answer, t.Notes
		}
		o := x.withoutRunning(t, q, task.Catalog())
		if o.State == "" {
			job := x.job(t, q)
			addWritten(job.Files, job.Cells[len(job.Cells)-1].Data.Dir, work.Files())
			if o = x.store.get(job); o.State == "" {
				o, r.wasRun = x.run(ctx, task, job), true
				// A fault of the machine's is not remembered.
				if ran(); ctx.Err() == nil && o.State != notMarked {
					err = x.store.put(job, o)
				}
			}
		}
		o.Hidden = t.Hidden
		if r.outcomes = append(r.outcomes, o); err != nil || o.share() == 0 {
			break
		}
	}
	r.doubt = x.doubt(q, r)
	return r, err
}

// withoutRunning returns the outcome of a trial that is not to be run, or one with no state.
func (x *examiner) withoutRunning(t *assignment.Trial, q *assignment.Question, catalog cell.Catalog) outcome {
	switch f := t.Fault; {
	case t.Unwritten && x.solved != nil || f != nil && f.Kind == assignment.Empty:
		return outcome{State: unwritten}
	case f != nil && (f.Kind == assignment.Native || f.Kind == assignment.Refused && !q.HasCheck):
		// The first is not the student's doing, and of the second a kernel may not have told them.
		return outcome{State: notMarked, Detail: f.Err.Error()}
	case f != nil:
		return outcome{State: broken, Detail: f.Err.Error()}
	}
	for _, path := range t.Answer.Packages {
		// A package that was not handed out may be the teacher's, with the solution in it.
		if x.solved != nil && !slices.Contains(x.packages, path) && !catalog.Standard(path) && !library.Has(path) {
			return outcome{State: notMarked, Detail: "it needs package " + path + ", which the lesson does not hand out"}
		}
	}
	return outcome{}
}

func (x *examiner) job(t *assignment.Trial, q *assignment.Question) sandbox.Job {
	job := sandbox.Job{Tests: t.Tests, Keep: x.keep, Secret: t.Hidden, Seed: x.seed, Limit: x.limit, Files: map[string][]byte{}}
	if t.Recorded {
		job.Seed = 0 // the hidden trial has the other seeds
	}
	for _, c := range t.Cells {
		data := x.publicData
		if t.Hidden && !c.IsStudents {
			data = x.hiddenData
			data.Rations = x.rations(q, c.Name)
		}
		job.Cells = append(job.Cells, sandbox.Cell{Name: c.Name, Source: c.Source, Data: data})
	}
	return job
}

// rations returns how often a cell may open each secret file: as often as it did with the
// teacher's solution. An answer shares its process with the hidden tests, and has none to spare.
func (x *examiner) rations(q *assignment.Question, cellName string) map[string]int {
	if x.solved == nil {
		return nil
	}
	outcomes, rations := x.solved[q].outcomes, map[string]int{}
	for _, name := range x.secretFiles {
		rations[name] = outcomes[len(outcomes)-1].Opened[cellName][name]
	}
	return rations
}

func (x *examiner) run(ctx context.Context, task *sandbox.Task, job sandbox.Job) outcome {
	r, err := task.Run(ctx, job)
	if err != nil {
		return outcome{State: notMarked, Detail: err.Error()}
	}
	o := runOutcome(r)
	if job.Secret && x.solved == nil {
		o.Opened = r.Opened
	}
	for _, c := range job.Cells {
		for _, name := range slices.Sorted(maps.Keys(c.Data.Rations)) {
			if r.Opened[c.Name][name] > c.Data.Rations[name] {
				o.Refused = name
			}
		}
	}
	return o
}

// doubt returns why an answer is left for the teacher to mark, though it has been run, or "".
func (x *examiner) doubt(q *assignment.Question, r result) string {
	if last := r.outcomes[len(r.outcomes)-1]; last.Refused != "" {
		return fmt.Sprintf("it tried to read the hidden tests' file %s", last.Refused)
	}
	solution := x.solved[q].answer
	if own := notIn(solution.Shortcuts, r.answer.Shortcuts); len(own) > 0 && r.share() > 0 {
		return fmt.Sprintf("it passes by calling %s, which your solution does not", strings.Join(own, " and "))
	}
	if own := notIn(solution.Changes, r.answer.Changes); len(own) > 0 && r.share() > 0 {
		return fmt.Sprintf("it passes after changing your test's %s, which your solution does not", strings.Join(own, " and "))
	}
	return ""
}

// notIn returns those of some names that a list lacks.
func notIn(list, names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(list, name) })
}
