package markup_test

import (
	"math"
	"strings"
	"testing"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"gridbook/internal/display/markup"
)

func TestPlainChartsGetATable(t *testing.T) {
	sideways := charts.NewBar().XYReversal().SetXAxis([]string{"a", "b"}).
		AddSeries("one", []opts.BarData{{Value: 0}, {Value: 2.5}}).AddSeries("two", []opts.BarData{{Value: 3}})
	line := charts.NewLine().SetXAxis([]int{1}).AddSeries("s", []opts.LineData{{Value: 4}})
	for _, c := range []struct {
		chart markup.Chart
		want  string
	}{
		{sideways, "Chart\n   one  two\na  0    3\nb  2.5\n"},
		{line.SetGlobalOptions(charts.WithYAxisOpts(opts.YAxis{})), "Chart\n   s\n1  4\n"},
		{charts.NewPie().AddSeries("p", []opts.PieData{{Name: "x", Value: 1}}), "Chart\nSeries  Name  Value\np       x     1\n"},
		{charts.NewTree().AddSeries("t", []opts.TreeData{{Name: "r", Children: []*opts.TreeData{{Name: "c"}}}}),
			"Chart\nSeries  Name  Value\nt       r\nt       c\n"},
	} {
		if _, text, err := markup.Figure(c.chart); err != nil || text != c.want {
			t.Errorf("%T: got %q, %v; want %q", c.chart, text, err, c.want)
		}
	}
}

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
	if strings.Count(html, "</script") != 2 || strings.Contains(html, "<b>") || strings.Contains(html, "<!--") || strings.Count(html, "__f__x") != 6 {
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

func TestValueThatJSONLacksIsAnError(t *testing.T) {
	_, _, err := markup.Figure(charts.NewBar().AddSeries("", []opts.BarData{{Value: math.NaN()}}))
	if err == nil || !strings.Contains(err.Error(), "NaN") {
		t.Errorf("got %v", err)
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
