package steps

import (
	"bytes"
	"compress/flate"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"gridbook/charts"
	"gridbook/internal/display/markup"
)

// replay reads a recording's HTML as a browser does, and returns its steps and each one's figure.
func replay(t *testing.T, r *Recording) (steps []step, figures []string, note string) {
	t.Helper()
	html, _, err := r.element()
	_, html, _ = strings.Cut(html, `<script type="application/json">`)
	var saved struct {
		Note  string
		Steps []byte
	}
	if err == nil {
		err = json.NewDecoder(strings.NewReader(html)).Decode(&saved)
	}
	if err == nil {
		err = json.NewDecoder(flate.NewReader(bytes.NewReader(saved.Steps))).Decode(&steps)
	}
	if err != nil {
		t.Fatal(err)
	}
	var old pieces
	for _, s := range steps {
		if s.Edits != nil {
			old = applied(old, s.Edits)
		}
		figures = append(figures, strings.Join(old, ","))
	}
	return steps, figures, saved.Note
}

func applied(old pieces, list []any) (next pieces) {
	at := 0
	for _, edit := range list {
		if text, ok := edit.(string); ok {
			next = append(next, cut(text)...)
			continue
		}
		pair := edit.([]any)
		from := at + int(pair[0].(float64))
		at = from + int(pair[1].(float64))
		next = append(next, old[from:at]...)
	}
	return next
}

// changing gives, for kinds of figure, a function that changes a 20×20 grid at random and draws it.
func changing() map[string]func(i int) *charts.Figure {
	random := rand.New(rand.NewPCG(1, 2))
	numbers, cells := make([][]int, 20), make([][]charts.Cell, 20)
	for row := range 20 {
		numbers[row], cells[row] = make([]int, 20), make([]charts.Cell, 20)
	}
	var route []charts.Spot
	spot := func() charts.Spot { return charts.Spot{Row: random.IntN(20), Col: random.IntN(20)} }
	return map[string]func(int) *charts.Figure{
		"heatmap": func(i int) *charts.Figure {
			s := spot()
			numbers[s.Row][s.Col], route = i*i, append(route, s)
			return charts.Heatmap("Squares", numbers).Mark(s).Path(route[max(0, i-30):]...)
		},
		"grid": func(i int) *charts.Figure {
			for range 4 {
				s := spot()
				tone := charts.Tone(random.IntN(5))
				cells[s.Row][s.Col] = charts.Cell{Text: strconv.Itoa(i), Note: "ă, \"🙂\"", Tone: tone}
			}
			return charts.Grid(fmt.Sprint("After ", i), cells)
		},
	}
}

func TestThousandStepsAreSmallAndExact(t *testing.T) {
	for name, next := range changing() {
		r := New()
		want := map[int]string{}
		for i := range 1000 {
			figure := next(i)
			r.Addf(figure, "Take cell %d off the queue, and put its %d unseen neighbours on it.", i*37%400, i%4)
			if i%37 == 0 {
				spec, _ := markup.LooseSpec(figure)
				want[i] = string(spec)
			}
		}
		html, text, _ := r.element()
		size := len(html) + len(text)
		if t.Logf("%s: %d bytes", name, size); size > 250_000 {
			t.Errorf("%s: %d bytes may pass 300 KB once a notebook has escaped them", name, size)
		}
		_, figures, note := replay(t, r)
		for i, spec := range want {
			if figures[i] != spec || note != "" {
				t.Fatalf("%s: step %d is\n%s\nwant\n%s\nnote %q", name, i, figures[i], spec, note)
			}
		}
	}
}

func BenchmarkThousandSteps(b *testing.B) {
	for b.Loop() {
		r, next := New(), changing()["heatmap"]
		for i := range 1000 {
			r.Add(next(i), "A step.")
		}
		html, _, _ := r.element()
		b.ReportMetric(float64(len(html))/1000, "KB")
	}
}

func TestEditsRebuildAnyPieces(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	some := func() (p pieces) {
		for range random.IntN(40) {
			p = append(p, []string{"", "a", "b", "é"}[random.IntN(4)])
		}
		return p
	}
	for range 2000 {
		old, next := some(), some()
		var list []any
		data, _ := json.Marshal(edits(old, next))
		if err := json.Unmarshal(data, &list); err != nil || !slices.Equal(applied(old, list), next) {
			t.Fatalf("from %q to %q: %s, %v", old, next, data, err)
		}
	}
}

func counter(i int) *charts.Figure { return charts.Heatmap("", [][]int{{i}}) }

func TestPastALimitTheLastStepIsKeptAndTheRestIsSaid(t *testing.T) {
	long := strings.Repeat("word ", 1<<20/5+1)
	for _, c := range []struct {
		added, kept int
		sentence    string
		note        string
	}{
		{5000, 5000, "", ""},
		{20_000, 5000, "", "A player holds at most 5,000 steps, so 15000 of these 20000 are left out, " +
			"between step 4999 and the last."},
		{9, 5, long,
			"A player holds at most 4 MB of changes, so 4 of these 9 are left out, between step 4 and the last."},
	} {
		r := New()
		for i := 1; i < c.added; i++ {
			r.Add(nil, c.sentence)
		}
		r.Add(counter(777), "The end.")
		for range 2 { // Showing changes nothing.
			steps, figures, note := replay(t, r)
			last := len(steps) - 1
			if len(steps) != c.kept || note != c.note ||
				steps[last].Say != "The end." || !strings.Contains(figures[last], "777") {
				t.Errorf("of %d steps %d are kept, ending %.20q, with the note %q",
					c.added, len(steps), steps[last].Say, note)
			}
		}
	}
}

func TestStills(t *testing.T) {
	for _, c := range []struct {
		steps, every int
		want         string
	}{
		{1, 0, "[1]"}, {2, 0, "[1 2]"}, {3, 0, "[1 2 3]"}, {100, 0, "[1 64 100]"}, {10, 4, "[4 8]"},
		{14, 1, "[1 2 3 4 5 6 7 8 9 10 11 12]Only the first 12 of 14 stills are kept."},
	} {
		r := New()
		r.Still()
		for i := 1; i <= c.steps; i++ {
			r.Add(counter(-i), "")
			if c.every > 0 && i%c.every == 0 {
				r.Still()
				r.Still()
			}
		}
		var numbers []int
		for _, s := range r.stills.printed(r.count, r.still) {
			if numbers = append(numbers, s.number); !strings.HasSuffix(s.text, fmt.Sprintf("−%d\n", s.number)) {
				t.Errorf("still %d shows %q", s.number, s.text)
			}
		}
		if got := fmt.Sprint(numbers) + r.stills.note(); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestStepWithNoFigureKeepsTheOneBefore(t *testing.T) {
	r := New()
	r.Add(nil, "Nothing yet.")
	r.Add(counter(5), "Five.")
	r.Add((*charts.Figure)(nil), "Still five.")
	r.Add(echarts.NewBar().AddSeries("", []opts.BarData{{Value: 1i}}), "Broken.")
	steps, figures, _ := replay(t, r)
	if figures[0] != "" || figures[1] == "" || figures[2] != figures[1] || figures[3] != figures[1] {
		t.Errorf("the figures are %q", figures)
	}
	if want := "Broken. (This step's figure cannot be drawn.)"; steps[3].Say != want {
		t.Errorf("got %q, want %q", steps[3].Say, want)
	}
}

func ExampleRecording_nil() {
	count := func(film *Recording) int {
		film.Ask("How many?", 1)
		film.Addf(nil, "Count %d.", 1)
		film.Still()
		film.Show()
		return 1
	}
	fmt.Println(count(nil))
	// Output: 1
}
