package display_test

import (
	"image"
	"image/color"
	"strconv"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/components"
	"github.com/go-echarts/go-echarts/v2/opts"

	"gridbook/kernel_ext/display"
)

// Any go-echarts chart can be shown. Outside a notebook its data is printed.
func ExampleChart() {
	bar := charts.NewBar()
	bar.SetGlobalOptions(charts.WithTitleOpts(opts.Title{Title: "Sweets"}))
	bar.SetXAxis([]string{"chocolate", "juice"}).AddSeries("points", []opts.BarData{{Value: 1}, {Value: 3}})
	display.Chart(bar)
	// Output:
	// Sweets
	//            points
	// chocolate  1
	// juice      3
}

func ExampleTable() {
	display.Table([]string{"side", "pieces"}, [][]int{{2, 1}, {64, 1365}})
	// Output:
	// side  pieces
	// 2     1
	// 64    1365
}

func ExampleMarkdown() {
	display.Markdown("A board takes $(n^2-1)/3$ **pieces**.")
	// Output: A board takes $(n^2-1)/3$ **pieces**.
}

func ExampleShow() {
	display.Show(strconv.Atoi("12"))
	display.Show(strconv.Atoi("twelve"))
	// Output:
	// 12
	// 0 strconv.Atoi: parsing "twelve": invalid syntax
}

// A notebook shows the picture. Elsewhere its size is printed.
func ExampleImage() {
	picture := image.NewGray(image.Rect(0, 0, 64, 48))
	picture.SetGray(3, 4, color.Gray{Y: 255})
	display.Image(picture)
	// Output: image of 64×48 pixels
}

// Show draws each chart of a go-echarts page.
func ExampleShow_page() {
	first := charts.NewPie().AddSeries("first", []opts.PieData{{Name: "a", Value: 1}})
	second := charts.NewPie().AddSeries("second", []opts.PieData{{Name: "b", Value: 2}})
	display.Show(components.NewPage().AddCharts(first, second))
	// Output:
	// Chart
	// Series  Name  Value
	// first   a     1
	// Chart
	// Series  Name  Value
	// second  b     2
}
