package roster

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gridbook/internal/grade/handin"
)

func read(t *testing.T, text, assignment string) (*List, error) {
	path := filepath.Join(t.TempDir(), "class.csv")
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	l, err := Read(path)
	if err == nil {
		err = l.Choose(assignment, "lab-1")
	}
	return l, err
}

func mustRead(t *testing.T, text string) *List {
	t.Helper()
	l, err := read(t, text, "")
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func namesOf(students []*Student) string {
	var all []string
	for _, s := range students {
		all = append(all, s.Name)
	}
	return strings.Join(all, "|")
}

const (
	moodle = `Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,` +
		`Last modified (submission),Last modified (grade),Feedback comments
Participant 11,Ana Pop,ana@example.org,Submitted for grading,,20.00,Yes,"Monday, 5 January 2026, 9:15 AM",-,
Participant 12,Ana Pop,ap2@example.org,No submission,7.00,20.00,Yes,-,"Monday, 5 January 2026, 9:15 AM",Earlier
`
	germanGroups = `ID;Vollständiger Name;Status;Gruppe;Bewertung;Bestwertung;Bewertung kann geändert werden;` +
		`Zuletzt geändert (Abgabe);Texteingabe online;Zuletzt geändert (Bewertung)
Teilnehmer/in11;Ana Pop;Abgegeben;Team A;;10,00;Ja;Montag, 5. Januar 2026, 09:15;;-
Teilnehmer/in12;Ion Ilie;Abgegeben;Team A;;10,00;Ja;Montag, 5. Januar 2026, 09:15;;-
Teilnehmer/in13;Eva Roth;Abgegeben;Standardgruppe;;10,00;Ja;-;;-
`
	blind = `Identifier,Status,Grade,Scale,Grade can be changed,Last modified (submission),Last modified (grade),Comments
Participant 11,Submitted,Pass,"Fail
Pass",Yes,-,-,
`
	canvas = `Student,ID,SIS Login ID,Section,Quiz (41),Lab 1 (42),Current Score (2026)
,,,,,Manual Posting,
"    Points Possible",,,,5.00,30.00,(read only)
"Pop, Ana",1234,apop,9A,4.00,,80.00
"Ilie, Ion",1235,iilie,9B,,EX,
"Student, Test",9,f00d,9A,,,
`
)

func TestRead(t *testing.T) {
	for text, want := range map[string]string{
		"Ana Pop\n\nIon Ilie\r\n":    "Ana Pop|Ion Ilie",
		"Pop, Ana\nIlie, Ion\nEva\n": "Pop, Ana|Ilie, Ion|Eva",
		"Name\nPop, Ana\n":           "Pop, Ana",
		"\nAna;9A\nAna;9B\nEva":      "Ana (9A)|Ana (9B)|Eva",
		"Ana\t1001\nIon\t1002\n":     "Ana|Ion",
		"007\n7\n":                   "007|7",
		"sep=;\nClass 9A\n\nSurname;First name;Email\nPop;Ana;a@b.ro": "Ana Pop",
		moodle:       "Ana Pop (11)|Ana Pop (12)",
		germanGroups: "Ana Pop|Ion Ilie|Eva Roth",
		blind:        "Participant 11",
		canvas:       "Pop, Ana|Ilie, Ion",
	} {
		if got := namesOf(mustRead(t, text).Students); got != want {
			t.Errorf("got %s, want %s, from\n%s", got, want, text)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, tt := range []struct{ text, assignment, want string }{
		{"\n", "", ":1: found no student"},
		{"Ana\n\xdetefan\n", "", ":2: found the byte 0xDE"},
		{"Ana\n\"Ion\nEva\n", "", ":2: found a quotation mark"},
		{"name,email\n,a@b.ro\n", "", ":2: found no name"},
		{"ID,Student,SIS Login ID\n1,Ana,a\n", "", ":1: found a course site's file"},
		{"Ana\n", "Lab 1", "is not Canvas's"},
		{strings.Replace(moodle, "Participant 12", "Participant 11", 1), "", ":3: found the student of line 2 again"},
		{strings.Replace(moodle, "20.00", "", 1), "", ":1: found no maximum grade"},
		{strings.Replace(canvas, "Lab 1", "Homework", 1), "", `--assignment with one of "Quiz (41)", "Homework (42)"`},
		{canvas, "Exam", "cannot tell which assignment"},
		{strings.Replace(canvas, "30.00", "0.00", 1), "42", "found no points possible for Lab 1"},
	} {
		if _, err := read(t, tt.text, tt.assignment); err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("got %v, want %s", err, tt.want)
		}
	}
}

func TestMatch(t *testing.T) {
	const plain = "name,group,email\nAna Pop,9A,a@b.ro\nAna Pop,9B,c@b.ro\nȘtefan Ilie,9A,silie@b.ro\nO'Neil,,\nONeil,,\n"
	from := func(site handin.Site, id, name string) handin.Account {
		return handin.Account{Site: site, ID: id, Name: name}
	}
	for _, tt := range []struct {
		list, name, typed string
		account           handin.Account
		want              string // sure ? perhaps
	}{
		{list: plain, name: "late/ilie-stefan", want: "Ștefan Ilie?"},
		{list: plain, name: "silie", typed: "Fane", want: "Ștefan Ilie?"},
		{list: plain, name: "9B/Ana Pop", want: "Ana Pop (c@b.ro)?"},
		{list: plain, name: "ONeil", want: "ONeil?"},
		{list: plain, name: "Ana Pop", want: "?Ana Pop (a@b.ro)|Ana Pop (c@b.ro)"},
		{list: plain, name: "Stefan", want: "?Ștefan Ilie"},
		{list: plain, name: "final", typed: "Stefan Ilie", want: "?Ștefan Ilie"},
		{list: plain, name: "ONeil", typed: "Stefan Ilie", want: "?ONeil|Ștefan Ilie"},
		{list: plain, name: "9A/Zoe", want: "?"},
		{list: plain, account: from(handin.Canvas, "5", "iliestefan"), want: "Ștefan Ilie?"},
		{list: moodle, account: from(handin.Moodle, "12", "Ana Pop"), want: "Ana Pop (12)?"},
		{list: moodle, account: from(handin.Moodle, "12", "Participant"), want: "Ana Pop (12)?"},
		{list: moodle, account: from(handin.Moodle, "12", "Team B"), want: "?Ana Pop (12)"},
		{list: germanGroups, account: from(handin.Moodle, "99", "Ana Pop"), want: "?Ana Pop"},
		{list: germanGroups, account: from(handin.Moodle, "13", "Team A"), want: "Ana Pop|Ion Ilie?"},
		{list: germanGroups, account: from(handin.Moodle, "", "Standardgruppe"), want: "Eva Roth?"},
		{list: blind, account: from(handin.Moodle, "11", "Participant"), want: "Participant 11?"},
		{list: canvas, account: from(handin.Canvas, "1234", "popana"), want: "Pop, Ana?"},
		{list: canvas, account: from(handin.Canvas, "1234", "group1"), want: "?Pop, Ana"},
		{list: canvas, name: "late/iilie", want: "Ilie, Ion?"},
	} {
		m := mustRead(t, tt.list).Match(tt.name, tt.account, tt.typed)
		if got := namesOf(m.Sure) + "?" + namesOf(m.Perhaps); got != tt.want {
			t.Errorf("%s%v, typed as %q: got %s, want %s", tt.name, tt.account, tt.typed, got, tt.want)
		}
	}
}

func TestFill(t *testing.T) {
	comments := []string{`=1 < "2" \`, "a\nb"}
	const asHTML = "<p>=1 &lt; &#34;2&#34; &#92;</p><p>a<br>b</p>"
	for _, tt := range []struct {
		list    string
		shares  []float64
		changes []string
		warning string
	}{
		{moodle, []float64{2. / 3}, []string{",,20.00", ",13.33,20.00", ",-,\n", ",-," + asHTML + "\n"}, ""},
		{moodle, []float64{1.1}, []string{",,20.00", ",20.00,20.00", ",-,\n", ",-," + asHTML + "\n"}, "out of range"},
		{blind, []float64{1}, []string{",-,\n", ",-," + asHTML + "\n"}, "scale of words"},
		{canvas, []float64{0.5, 1}, []string{"4.00,,", "4.00,15.00,"}, "Ilie, Ion has EX"},
		{germanGroups, []float64{0.25, 0.25}, []string{
			"A;;10,00", `A,"2,50","10,00"`, "10,00", `"10,00"`, "Montag, 5. Januar 2026, 09:15",
			`"Montag, 5. Januar 2026, 09:15"`, ";", ",",
		}, "no column for comments"},
	} {
		l, results := mustRead(t, tt.list), map[*Student]Result{}
		for i, share := range tt.shares {
			results[l.Students[i]] = Result{share, comments}
		}
		want := "\ufeff" + strings.ReplaceAll(strings.NewReplacer(tt.changes...).Replace(tt.list), "\n", "\r\n")
		if diff := cmp.Diff(want, string(l.Fill(results))); diff != "" {
			t.Error(diff)
		}
		if got := strings.Join(l.Warnings, "\n"); !strings.Contains(got, tt.warning) || tt.warning == "" && got != "" {
			t.Errorf("the warnings are %q, want %q", got, tt.warning)
		}
	}
}
