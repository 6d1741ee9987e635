package grade

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"gridbook/internal/grade/handin"
	"gridbook/internal/grade/roster"
	"gridbook/internal/grade/table"
	"gridbook/internal/host/safefile"
)

// The files for a course site.
const (
	moodleGrades   = "moodle-grades.csv"
	moodleFeedback = "moodle-feedback.zip"
	canvasGrades   = "canvas-grades.csv"
)

// writeUploads writes the marks for the course site that the class list comes from.
func (m *marker) writeUploads(students []*student) (err error) {
	switch {
	case m.Class == nil:
	case m.Class.Site == handin.Moodle:
		final := m.final(students)
		if err = m.writeGrades(moodleGrades, final); err == nil {
			err = m.writeFeedbackZip(students, final)
		}
	case m.Class.Site == handin.Canvas:
		err = m.writeGrades(canvasGrades, m.final(students))
	}
	for _, name := range []string{moodleGrades, moodleFeedback, canvasGrades} {
		if path := filepath.Join(m.Out, name); err == nil && exists(path) && !slices.Contains(m.report.Uploads, path) {
			m.warnf("%s has the marks of an earlier run: give --class to write it again", path)
		}
	}
	return err
}

// final returns the row that counts for each student of the class list. It leaves out, with a warning, those who have
// something still to be marked or several hand-ins, since the site would show a part of their mark as the whole.
func (m *marker) final(students []*student) map[*roster.Student]*student {
	rows := map[*roster.Student][]*student{}
	for _, s := range students {
		for _, listed := range s.listed {
			rows[listed] = append(rows[listed], s)
		}
	}
	final := map[*roster.Student]*student{}
	var waiting []string
	for _, listed := range m.Class.Students {
		if s := rows[listed][0]; len(rows[listed]) == 1 && s.Unmarked == nil {
			final[listed] = s
		} else if s.Page != "" {
			waiting = append(waiting, listed.Name)
		}
	}
	if waiting != nil {
		m.warnf("%s gets no mark yet for %s: read their notes, and give the points that are missing",
			m.Class.Site, listSome(waiting))
	}
	return final
}

func (m *marker) writeGrades(name string, final map[*roster.Student]*student) error {
	if m.outOf() <= 0 {
		return inputf("%s: found no points in the lesson, so there is no mark for %s", m.teacher.Name, m.Class.Site)
	}
	results := map[*roster.Student]roster.Result{}
	for listed, s := range final {
		result := roster.Result{Share: *s.sum() / m.outOf()}
		for _, mk := range s.Marks {
			if mk.Comment != "" {
				result.Comments = append(result.Comments,
					fmt.Sprintf("%s (%s/%s): %s",
						mk.question.Name, mk.Points(), table.Number(mk.question.Points), mk.Comment))
			}
		}
		results[listed] = result
	}
	path := filepath.Join(m.Out, name)
	data := m.Class.Fill(results)
	m.report.Warnings, m.report.Uploads = append(m.report.Warnings, m.Class.Warnings...), append(m.report.Uploads, path)
	return safefile.Write(path, data)
}

// writeFeedbackZip writes the pages of the students who have their mark.
func (m *marker) writeFeedbackZip(students []*student, final map[*roster.Student]*student) error {
	var pages []roster.Feedback
	var ungrouped []string
	inGroup := func(listed *roster.Student, s *student) bool {
		return s.HandIn != nil && listed.InGroup(s.HandIn.Account)
	}
	// Where students hand in as groups, Moodle takes every id for a group's.
	byGroups := slices.ContainsFunc(students, func(s *student) bool {
		return s.listed != nil && inGroup(s.listed[0], s)
	})
	for _, listed := range m.Class.Students {
		s := final[listed]
		if s == nil {
			continue
		}
		page := roster.Feedback{ID: listed.ID, Name: listed.Name, Read: func() ([]byte, error) {
			return os.ReadFile(filepath.Join(m.Out, FeedbackDir, s.Page))
		}}
		if inGroup(listed, s) {
			page.ID, page.Name = s.HandIn.Account.ID, s.HandIn.Account.Name
		} else if byGroups {
			page.ID = ""
		}
		if page.ID == "" {
			ungrouped = append(ungrouped, listed.Name)
		} else if !slices.ContainsFunc(pages, func(p roster.Feedback) bool { return p.ID == page.ID }) {
			pages = append(pages, page)
		}
	}
	if ungrouped != nil {
		m.warnf("Moodle takes feedback only for the hand-ins of named groups: hand back the pages for %s yourself",
			listSome(ungrouped))
	}
	path := filepath.Join(m.Out, moodleFeedback)
	f, err := safefile.Create(path)
	if err != nil {
		return err
	}
	defer f.Close()
	if err := roster.WriteFeedbackZip(f, "feedback-"+fileName(m.title())+".html", pages); err != nil {
		return err
	}
	m.report.Uploads = append(m.report.Uploads, path)
	return f.Commit()
}
