package grade

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gridbook/charts"
	"gridbook/internal/display/markup"
	"gridbook/internal/grade/similar"
)

// An index is the teacher's page.
type index struct {
	Lesson    string
	Questions []*question
	OutOf     float64
	Students  []*student
	Heatmaps  []string
	Failures  []*group // the commonest first
	Solvers   []*group
	AsSolved  []*group // the same as the teacher's solution
	Alike     []alike
	Written   []*group
	Warnings  []string
}

// A group is answers to one question that have something in common.
type group struct {
	Question *question
	What     string
	Marks    []mark
}

// Board returns the board on which most of the answers fail, or "".
func (g *group) Board() (commonest string) {
	count := map[string]int{}
	for _, mk := range g.Marks {
		if count[mk.board]++; commonest == "" || mk.board != "" && count[mk.board] > count[commonest] {
			commonest = mk.board
		}
	}
	return commonest
}

// join adds a mark to the group for what it has, which may be a new one.
func join(groups []*group, what string, mk mark) []*group {
	i := slices.IndexFunc(groups, func(g *group) bool { return g.Question == mk.question && g.What == what })
	if i < 0 {
		return append(groups, &group{mk.question, what, []mark{mk}})
	}
	groups[i].Marks = append(groups[i].Marks, mk)
	return groups
}

func (m *marker) writeIndex(ctx context.Context, students []*student) (err error) {
	page := index{
		Lesson: m.title(), Questions: m.questions, OutOf: m.outOf(), Students: students, Warnings: m.report.Warnings,
	}
	if page.Alike, err = m.findAlike(students); err != nil {
		return err
	}
	if page.Heatmaps, err = m.heatmaps(students); err != nil {
		return err
	}
	for i, q := range m.questions {
		page.addQuestion(i, q)
	}
	slices.SortStableFunc(page.Failures, func(a, b *group) int { return len(b.Marks) - len(a.Marks) })

	noRuntime, err := m.writePage(ctx, IndexName, "index.html", page)
	if noRuntime != nil {
		m.warnf("figures are shown as tables: %v", noRuntime)
	}
	return err
}

// addQuestion gathers what the class did in one question.
func (page *index) addQuestion(i int, q *question) {
	written := &group{Question: q}
	for _, s := range page.Students {
		mk := s.Marks[i]
		if mk.Written != "" {
			written.Marks = append(written.Marks, mk)
		}
		if mk.State != "" && mk.State != passed {
			page.Failures = join(page.Failures, string(mk.State), mk)
		}
		for _, solver := range mk.solvers {
			page.Solvers = join(page.Solvers, solver, mk)
		}
		if similar.SameCode(mk.code, q.solution.Code) {
			page.AsSolved = join(page.AsSolved, "", mk)
		}
	}
	if q.Manual {
		page.Written = append(page.Written, written)
	}
}

// heatmapRows is the most students that a heatmap names legibly.
const heatmapRows = 30

// heatmaps draws the share of each question's points that each student has.
func (m *marker) heatmaps(students []*student) (figures []string, err error) {
	var questions []string
	for _, q := range m.questions {
		questions = append(questions, q.Name)
	}
	for some := range slices.Chunk(students, heatmapRows) {
		var labels []string
		var shares [][]float64
		for _, s := range some {
			var row []float64
			for _, mk := range s.Marks {
				share := math.NaN()
				if mk.known {
					share = math.Round(100 * mk.points / cmp.Or(mk.question.Points, math.NaN()))
				}
				row = append(row, share)
			}
			labels, shares = append(labels, s.Name), append(shares, row)
		}
		figure := charts.Heatmap("What share of the points, in per cent?", shares)
		html, _, err := markup.Figure(figure.Labels(labels, questions).Scale(0, 100))
		if err != nil {
			return nil, err
		}
		figures = append(figures, html)
	}
	return figures, nil
}
