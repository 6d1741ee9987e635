package page_test

import (
	"bytes"
	"fmt"
	"io"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/proto"

	"gridbook/charts"
	"gridbook/internal/dev/testenv"
	"gridbook/internal/dev/testenv/browser"
	"gridbook/internal/display/markup"
	"gridbook/internal/notebook/ipynb"
)

const (
	exercises = 8
	openFolds = `document.querySelectorAll("details").forEach(d => d.open = true)`
)

// worksheet returns a page with all that is hard to print.
func worksheet(t *testing.T) string {
	var header, row, terms string
	for i := 1; i <= 14; i++ {
		header += fmt.Sprintf("| Time%d ", i)
		row += fmt.Sprintf("| 1234567.%d ", i)
		terms += fmt.Sprintf(`a_{%d} x^{%[1]d} \log n + `, i)
	}
	var labels []string
	for i := 1; i <= 30; i++ {
		labels = append(labels, fmt.Sprint("Row", i))
	}
	figure, _, err := markup.Figure(charts.Bars("Bars", labels, charts.Series{Name: "n", Values: make([]float64, 30)}))
	testenv.Must(t, err)
	cells := []ipynb.Cell{
		prose("# Worksheet\n\nOrdinary words.\n\n" + header + "|\n" + strings.Repeat("|-", 14) + "|\n" + row + "|"),
		// MathJax prints Cyrillic letters as text, so they can be found.
		prose("$$" + terms + `\text{Ж}$$` + "\n\n$$" + terms + `\text{Щ} \tag{1}$$`),
		display("text/html", figure),
	}
	for i := range exercises {
		question := strings.Repeat("Filler.\n\n", 3*i) + fmt.Sprintf("> **Exercise.** Question%d.\n\n", i)
		if i%2 == 0 {
			cells = append(cells, prose(question+`<p class="answer">YOUR ANSWER HERE</p>`))
		} else {
			stub := "func f() {\n\t// YOUR CODE HERE\n\tpanic(\"not written yet\")\n}"
			cells = append(cells, prose(question), ipynb.Cell{Type: ipynb.Code, Source: stub})
		}
	}
	return publish(t, t.TempDir(), cells...)
}

// checkPaper reads the worksheet as it was printed.
func checkPaper(t *testing.T, pdf []byte) {
	cmd := exec.Command(testenv.Tool(t, "pdftotext"), "-bbox", "-", "-")
	cmd.Stdin = bytes.NewReader(pdf)
	out, err := cmd.Output()
	testenv.Must(t, err)
	printed := string(out)
	for _, word := range []string{"Time14", "1234567.14", "Ж", "Щ", "Row12", "Row30"} {
		if !strings.Contains(printed, ">"+word+"<") {
			t.Errorf("%s is not on the paper", word)
		}
	}
	box := regexp.MustCompile(`yMin="([\d.]+)" xMax="[\d.]+" yMax="([\d.]+)">Ordinary<`).FindStringSubmatch(printed)
	if box == nil {
		t.Fatal("the first words are not on the paper")
	}
	top, _ := strconv.ParseFloat(box[1], 64)
	bottom, _ := strconv.ParseFloat(box[2], 64)
	if bottom-top < 10.5 {
		t.Errorf("the text has shrunk to %.1f points", bottom-top)
	}
	for i, sheet := range strings.Split(printed, "<page ")[1:] {
		questions := strings.Count(sheet, ">Question")
		if answers := strings.Count(sheet, ">answer<") + strings.Count(sheet, ">HERE<"); questions != answers {
			t.Errorf("sheet %d has %d questions and %d places to answer", i+1, questions, answers)
		}
	}
	if n := strings.Count(printed, ">Question"); n != exercises {
		t.Errorf("%d of %d questions are on the paper", n, exercises)
	}
}

func paperInChromium(t *testing.T, b *browser.Browser) {
	p := b.Open(t, worksheet(t))
	p.Drawn()
	p.Run("() => " + openFolds)
	stream, err := p.PDF(&proto.PagePrintToPDF{})
	testenv.Must(t, err)
	pdf, err := io.ReadAll(stream)
	testenv.Must(t, err)
	checkPaper(t, pdf)
}

func TestPaperInFirefox(t *testing.T) {
	f := browser.StartFirefox(t)
	f.Open(browser.FileURL(worksheet(t)))
	f.Until(`document.querySelector("gridbook-figure").dataset.state`)
	f.Eval(openFolds)
	checkPaper(t, f.PDF())
}
