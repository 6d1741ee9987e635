package display_test

import (
	"strings"
	"testing"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/engine"
	"gridbook/internal/engine/native"
)

func TestMain(m *testing.M) { testenv.Main(m) }

func TestCellShowsEachKindThroughTheKernel(t *testing.T) {
	session, err := native.New(native.Config{Library: testenv.Library(t), Dir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	var displays []map[string]any
	var stderr string
	err = session.Execute(t.Context(), engine.Request{
		Name: "cell 1",
		Source: `%%
display.HTML("<b>bold</b>")
display.Markdown("*slanted*")
display.Table([]string{"<th>"}, [][]string{{"$a$ & <b>"}})
display.Chart((*charts.Figure)(nil))
display.Show([]*charts.Figure{charts.Bars("Counts", []string{"a"}, charts.Named("n", []int{7}))})
display.Show(image.NewRGBA(image.Rect(0, 0, 200, 100)), image.Rect(0, 0, 3, 4))
display.Image(image.Black)`,
		Emit: func(e engine.Event) {
			switch e := e.(type) {
			case engine.Display:
				displays = append(displays, e.Data)
			case engine.Stream:
				stderr += e.Text
			}
		},
	})
	const warnings = "display: the chart is nil\n" +
		"display: cannot show an image of 2000000000×2000000000 pixels: it must have from 1 to 25 million\n"
	if err != nil || len(displays) != 6 || stderr != warnings {
		t.Fatalf("%d displays, output %q, error %v", len(displays), stderr, err)
	}
	for i, want := range []struct{ mime, rich, plain string }{
		{"text/html", "<b>bold</b>", "<b>bold</b>"},
		{"text/markdown", "*slanted*", "*slanted*"},
		{"text/html", "<td>$a$ &amp; &lt;b&gt;", "<th>\n$a$ & <b>\n"},
		{"text/html", `<gridbook-figure data-needs="echarts">`, "Counts\n   n\na  7\n"},
		{"image/png", "iVBORw0KGgoAAAANSUhEUgAAAMgAAABk", "image of 200×100 pixels"}, // A PNG's head has its size.
		{"text/plain", "(0,0)-(3,4)", "(0,0)-(3,4)"},
	} {
		rich, _ := displays[i][want.mime].(string)
		if !strings.Contains(rich, want.rich) || displays[i]["text/plain"] != want.plain {
			t.Errorf("display %d is %.400q, want %+v", i, displays[i], want)
		}
	}
}
