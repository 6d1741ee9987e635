package markup_test

import (
	"math"
	"strings"
	"testing"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"gridbook/internal/display/markup"
)

func TestWordsCannotEndTheirElement(t *testing.T) {
	const word = `</script><!--<b>"__f__x`
	build := func() string {
		pie := charts.NewPie().AddSeries(word, []opts.PieData{{Name: word, Value: 1}})
		html, _, err := markup.Figure(pie.SetGlobalOptions(charts.WithTitleOpts(opts.Title{Title: word})))
		if err != nil {
			t.Fatal(err)
		}
		return html
	}
	html := build()
	if strings.Count(html, "</script") != 2 || strings.Contains(html, "<b>") || strings.Contains(html, "<!--") ||
		strings.Count(html, "__f__x") != 6 {
		t.Errorf("got %s", html)
	}
	if build() != html {
		t.Error("the same chart gave other bytes")
	}
}

func TestHeightComesFromTheChart(t *testing.T) {
	bar := charts.NewBar()
	bar.SetGlobalOptions(charts.WithInitializationOpts(opts.Initialization{Height: "240px"}))
	if spec, err := markup.Spec(bar); err != nil || !strings.HasPrefix(string(spec), `{"version":1,"height":240,`) {
		t.Errorf("got %.60s, %v", spec, err)
	}
}

func TestNumbersThatJSONLacksBecomeGaps(t *testing.T) {
	nan := math.NaN()
	data := []opts.LineData{{Value: 1}, {Value: nan}, {Value: []float32{2, float32(math.Inf(1))}}}
	line := charts.NewLine().AddSeries("s", data)
	line.AddDataset(opts.Dataset{Source: []*struct{ Z, A float64 }{{nan, 5}}})
	spec, err := markup.Spec(line)
	for _, want := range []string{
		`[{"value":1},{"value":null},{"value":[2,null]}]`, `[{"Z":null,"A":5}]`, `"note":"3 values are NaN or infinite`,
	} {
		if !strings.Contains(string(spec), want) {
			t.Errorf("no %s in %s, %v", want, spec, err)
		}
	}
	if kept, _ := data[1].Value.(float64); !math.IsNaN(kept) {
		t.Errorf("the author's value became %v", data[1].Value)
	}
}

func TestValueThatIsNoDataIsAnError(t *testing.T) {
	loop := []any{math.NaN(), nil, nil}
	loop[1], loop[2] = loop, loop
	for want, value := range map[string]any{"complex128": 1i, "unsupported value": loop} {
		_, _, err := markup.Figure(charts.NewBar().AddSeries("", []opts.BarData{{Value: value}}))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error about %s", err, want)
		}
	}
}

func TestLongTableIsCut(t *testing.T) {
	_, text, _ := markup.Figure(charts.NewPie().AddSeries("p", make([]opts.PieData, 500)))
	if !strings.HasSuffix(text, "The first 200 of 500 rows.\n") || strings.Count(text, "\n") != 203 {
		t.Errorf("got %d lines, ending %q", strings.Count(text, "\n"), text[len(text)-40:])
	}
}

func TestElementHasOneLoader(t *testing.T) {
	figure, _, _ := markup.Figure(charts.NewPie())
	html, err := markup.Element("gridbook-explorer", "echarts explorer", "</script>", figure)
	if err != nil || strings.Count(html, markup.Loader()) != 1 || strings.Count(html, "</script>") != 3 {
		t.Errorf("got %s, %v", html, err)
	}
}
