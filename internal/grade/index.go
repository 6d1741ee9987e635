package grade

import (
	"cmp"
	"context"
	"math"
	"net/url"
	"slices"
	"strings"

	"gridbook/charts"
	"gridbook/internal/display/markup"
)

// An index is the teacher's page.
type index struct {
	Lesson    string
	Questions []*question
	OutOf     float64
	Heatmaps  []string
	Rows      []indexRow
	Failures  []*group // the commonest first
	Written   []writtenAnswers
	Solvers   []*group
	Alike     []*group
	Warnings  []string
}

type link struct{ Name, Href string }

type indexRow struct {
	link
	File, Total, Note string
	Marks             []indexMark
}

type indexMark struct{ Points, Class, State string }

// A group is students who have something in common in one question.
type group struct {
	Question, What, Board string
	Students              []link
}

type writtenAnswers struct {
	*question
	Answers []writtenAnswer
}

type writtenAnswer struct {
	link
	Text, Points, Comment string
}

func (s *student) link() link { return link{s.name, FeedbackDir + "/" + url.PathEscape(s.page)} }

func (m *marker) writeIndex(ctx context.Context, students []*student) (err error) {
	page := index{Lesson: m.title(), Questions: m.questions, Warnings: m.report.Warnings}
	if page.Heatmaps, err = m.heatmaps(students); err != nil {
		return err
	}
	for _, s := range students {
		row := indexRow{link: s.link(), File: s.handIn.Path, Total: cellFor(s.total())}
		row.Note = strings.Join(s.notes, "\n")
		for i, mk := range s.marks {
			shown := indexMark{cellFor(mk.points, mk.known), mk.class(m.questions[i]), string(mk.state)}
			row.Marks = append(row.Marks, shown)
		}
		page.Rows = append(page.Rows, row)
	}
	for i, q := range m.questions {
		page.OutOf += q.Points
		page.addQuestion(i, q, students)
	}
	slices.SortStableFunc(page.Failures, func(a, b *group) int { return len(b.Students) - len(a.Students) })

	noRuntime, err := m.writePage(ctx, IndexName, "index.html", page)
	if noRuntime != nil {
		m.warnf("figures are shown as tables: %v", noRuntime)
	}
	return err
}

// addQuestion gathers what the class did in one question.
func (page *index) addQuestion(i int, q *question, students []*student) {
	var failures, solvers, alike groups
	written := writtenAnswers{question: q}
	boards := map[state]map[string]int{}
	for _, s := range students {
		mk := s.marks[i]
		if mk.written != "" {
			answer := writtenAnswer{s.link(), mk.written, cellFor(mk.points, mk.known), mk.comment}
			written.Answers = append(written.Answers, answer)
		}
		if mk.state != "" && mk.state != passed {
			g := failures.add(q, string(mk.state), s)
			if boards[mk.state] == nil {
				boards[mk.state] = map[string]int{}
			}
			if count := boards[mk.state]; mk.board != "" {
				if count[mk.board]++; count[mk.board] > count[g.Board] {
					g.Board = mk.board
				}
			}
		}
		for _, solver := range mk.solvers {
			solvers.add(q, solver, s)
		}
		if mk.likeness != "" {
			alike.add(q, mk.likeness, s)
		}
	}
	page.Failures, page.Solvers = append(page.Failures, failures.list...), append(page.Solvers, solvers.list...)
	for _, g := range alike.list {
		isSolution := g.What == q.solution.Likeness
		if g.What = "each other"; isSolution {
			g.What = "your solution"
		}
		if isSolution || len(g.Students) > 1 {
			page.Alike = append(page.Alike, g)
		}
	}
	if q.Manual {
		page.Written = append(page.Written, written)
	}
}

// groups keeps its groups in the order in which they came up.
type groups struct {
	list   []*group
	byWhat map[string]*group
}

func (gs *groups) add(q *question, what string, s *student) *group {
	if gs.byWhat == nil {
		gs.byWhat = map[string]*group{}
	}
	g := gs.byWhat[what]
	if g == nil {
		g = &group{Question: q.Name, What: what}
		gs.byWhat[what], gs.list = g, append(gs.list, g)
	}
	g.Students = append(g.Students, s.link())
	return g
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
		var names []string
		var shares [][]float64
		for _, s := range some {
			var row []float64
			for i, mk := range s.marks {
				share := math.NaN()
				if mk.known {
					share = math.Round(100 * mk.points / cmp.Or(m.questions[i].Points, math.NaN()))
				}
				row = append(row, share)
			}
			names, shares = append(names, s.name), append(shares, row)
		}
		figure := charts.Heatmap("What share of the points, in per cent?", shares)
		html, _, err := markup.Figure(figure.Labels(names, questions).Scale(0, 100))
		if err != nil {
			return nil, err
		}
		figures = append(figures, html)
	}
	return figures, nil
}
