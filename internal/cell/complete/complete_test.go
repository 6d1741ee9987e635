package complete

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"gridbook/internal/dev/testenv"
)

// A notebook has fixed declarations, and finds packages with the go command.
type notebook struct {
	declarations string
	dirs         map[string]string
}

func (n *notebook) Declarations() string { return n.declarations }

func (n *notebook) Packages(context.Context) (map[string][]string, error) {
	return map[string][]string{
		"fmt": {"fmt"}, "strings": {"strings"}, "strconv": {"strconv"}, "slices": {"slices"}, "os": {"os"},
		"time": {"time"}, "sync": {"sync"}, "math": {"math"}, "unsafe": {"unsafe"}, "http": {"net/http"},
		"rand": {"math/rand", "math/rand/v2"},
		"joc":  {"gridbook/solvers/joc"},
		"opts": {"github.com/go-echarts/go-echarts/v2/opts"},
	}, nil
}

func (n *notebook) PackageDir(ctx context.Context, path string) (string, error) {
	if n.dirs[path] == "" {
		cmd := exec.CommandContext(ctx, "go", "list", "-find", "-f", "{{.Dir}}", path)
		cmd.Dir, cmd.Env = testenv.Root(), append(os.Environ(), "GOPROXY=off")
		out, err := cmd.Output()
		if err != nil {
			return "", err
		}
		n.dirs[path] = strings.TrimSpace(string(out))
	}
	return n.dirs[path], nil
}

func newNotebook() *notebook {
	return &notebook{dirs: map[string]string{}, declarations: `
import str "strings"

// A Point is a place on the board.
type Point struct {
	Row, Col int // from 1
	seen     bool
}

// Below returns the point one row down.
func (p Point) Below() Point { return Point{Row: p.Row + 1} }

func (p *Point) Move(rows int) { p.Row += rows }

type Token struct {
	Point
	Owner string
}

// origin is where play starts.
var origin = Point{Row: 1, Col: 1}

const size = 4 * 2

func distance(a, b Point) int { return 0 }
`}
}

// at splits a test's text into the code and the place of its ‸.
func at(text string) (code string, cursor int) {
	return strings.Replace(text, "‸", "", 1), strings.Index(text, "‸")
}

func matches(t testing.TB, c *Completer, text string) string {
	code, cursor := at(text)
	var names []string
	for _, candidate := range c.Complete(t.Context(), code, cursor).Candidates {
		names = append(names, candidate.Text)
	}
	return strings.Join(names, " ")
}

func TestComplete(t *testing.T) {
	c := New(newNotebook())
	for text, want := range map[string]string{
		// Packages.
		"fmt.Prin‸":                              "Print Printf Println",
		"fmt.println‸":                           "Println",
		"%%\nfmt.Printl‸n(1)":                    "Println",
		"str.ToUpperS‸":                          "ToUpperSpecial",
		"strc‸":                                  "strconv",
		"os.Stdout.WriteS‸":                      "WriteString",
		"time.Now().Add(1).YearD‸":               "YearDay",
		"http.DefaultClient.Po‸":                 "Post PostForm",
		"unsafe.Siz‸":                            "Sizeof",
		"joc.MustP‸":                             "MustParse",
		"opts.Title{Subti‸":                      "Subtitle SubtitleStyle",
		"rand.Int6‸":                             "Int63 Int63n",
		"rand.NewPC‸":                            "NewPCG",
		"import \"math/rand/v2\"\nrand.Int6‸":    "Int64 Int64N",
		"import . \"strconv\"\nItoa‸":            "Itoa",
		"import \"net/h‸":                        "net/http",
		"import (\n\t\"os\"\n\tr \"math/r‸\"\n)": "math/rand math/rand/v2",
		"var b strings.Builder\nb.‸":             "Cap Grow Len Reset String Write WriteByte WriteRune WriteString",

		// Commands, as the engine finds them.
		"  %en‸": "%env",
		"  %%\nfor _, wide := range 2 {\n\twid‸": "wide",
		"!echo `\r\n\t%env A `\r\n%%\r\ndist‸":   "distance",

		// The notebook's own names.
		"dist‸":              "distance",
		"origin.‸":           "Below Col Move Row seen",
		"Token{}.‸":          "Below Col Move Owner Point Row seen",
		"Point.‸":            "Below Move",
		"Point{Row: 1, se‸}": "seen select",
		"[]*Point{{Co‸":      "Col",
		"type Point struct{ X int }\nPoint{}.X‸": "X",
		"func (p Point) Above() {}\norigin.A‸":   "Above",
		"%%\nlate‸\nfunc later() {}":             "later",
		"strings := origin\nstrings.R‸":          "Row",
		"func f[T fmt.Stringer](v T) { v.‸":      "String",

		// Locals, as far as their scope goes.
		"%%\nwidth := 1\nwid‸\nwider := 2": "width",
		"%%\n{\n\twidth := 1\n}\nwid‸":     "",
		"%%\nwidth := wid‸":                "",
		"größe := 1\ngrö‸":                 "größe",
		"func f(points []Point) {\n\tfor _, p := range points {\n\t\tp.R‸\n": "Row",
		"for _, w := range slices.Clone([]Token{}) { w.O‸ }":                 "Owner",
		"var v any\nswitch v := v.(type) {\ncase Point:\n\tv.C‸":             "Col",
		"package main\n\nfunc main() {\n\tp := origin\n\tp.C‸\n}":            "Col",

		// Code that does not parse.
		"%%\nfmt.Println(1, origin.C‸":              "Col",
		"%%\norigin.‸\nx := 1":                      "Below Col Move Row seen",
		"%%\nif origin.C‸":                          "Col",
		"%%\nif p := origin.Below().C‸":             "Col",
		"%%\nif p := origin; p.C‸":                  "Col",
		"%%\nfor i := origin.C‸":                    "Col",
		"%%\nfor p := origin; p.C‸":                 "Col",
		"%%\nfor p := origin; true; p.C‸":           "Col",
		"%%\nfor i := range origin.C‸":              "Col",
		"%%\nswitch {\ncase origin.s‸":              "seen",
		"%%\ndefer origin.M‸":                       "Move",
		"%%\ngo func() {\n\torigin.M‸":              "Move",
		"%%\nx := 1 +* \ny := )\norigin.M‸":         "Move",
		"func f(p Poi‸":                             "Point",
		"type T struct {\n\tlock sync.RW‸":          "RWMutex",
		"func f() {\n\tg().C‸\n\nfunc g() Point {}": "Col",
		"func f() {\n\nfunc g() { origin.C‸ }":      "Col",
		"!echo it's `\n%env A \"\norigin.C‸":        "Col",
		"%%\r\ns := `a\r\nb`\r\norigin.C‸\r\n":      "Col",

		// Commands, and places where no name belongs.
		"%wi‸":                "%widgets %widgets_hb %with_inputs %with_password",
		"//gonb:%%wr‸":        "%%writefile",
		"%env ori‸":           "",
		"%%bash\nori‸":        "",
		"// ori‸":             "",
		"fmt.Print(\"ori‸\")": "",
		"x := `\n%wi‸`":       "",
		"x := 1.‸":            "",
		"nothing.‸":           "",
	} {
		if got := matches(t, c, text); got != want {
			t.Errorf("%q\n got: %s\nwant: %s", text, got, want)
		}
	}
}

func TestNearestNamesComeFirst(t *testing.T) {
	got := strings.Fields(matches(t, New(newNotebook()), "%%\nsum := 0\ns‸"))
	var places []int
	for _, name := range []string{"sum", "size", "string", "switch", "strings"} {
		places = append(places, slices.Index(got, name))
	}
	if places[0] != 0 || !slices.IsSorted(places) {
		t.Errorf("want a local, a global, a predeclared name, a keyword and then a package; got %v", got)
	}
}

func TestInspect(t *testing.T) {
	c := New(newNotebook())
	for text, wants := range map[string][]string{
		"fmt.Print‸ln": {
			"func fmt.Println(a ...any) (n int, err error)", "a newline is appended",
		},
		"%%\nfmt.Println(‸":                      {"func fmt.Println("},
		"fmt.Println(1, ‸)":                      {"func fmt.Println("},
		"fmt.Println(\"a‸b":                      {"func fmt.Println("},
		"fmt.Println(strings.Repeat(\"a\", 2‸))": {"func strings.Repeat("},
		"fmt.Println(1)‸":                        {"func fmt.Println("},
		"‸strings.Repeat":                        {"package strings", "manipulate UTF-8"},
		"strings‸":                               {"package strings"},
		"import \"str‸conv\"":                    {"package strconv"},
		"strings.Builder‸": {
			"type Builder struct", "efficiently build", "func (Builder) Len() int",
		},
		"math.MaxInt8‸":              {"= 127", "limit values"},
		"slices.Index‸([]int{1}, 1)": {"func slices.Index[", "first occurrence"},
		"rand.IntN‸":                 {"func rand.IntN(n int) int"},
		"append‸": {
			"func append(slice []Type, elems ...Type) []Type", "built-in function",
		},
		"joc.MustParse‸":              {"func joc.MustParse(", "MustParse "},
		"opts.Title{Subtitle‸: \"\"}": {"field Subtitle string"},
		"origin‸":                     {"var origin Point", "where play starts"},
		"origin.Below‸()":             {"func (Point).Below() Point", "one row down"},
		"origin.Col‸":                 {"field Col int", "from 1"},
		"Point{‸": {
			"type Point struct", "a place on the board", "func (Point) Move(rows int)",
		},
		"size‸":                       {"= 8"},
		"%%\nne‸xt := origin.Below()": {"var next Point"},
		"// twice doubles.\nfunc twice(n int) int { return 2 * n }\ntwice(‸": {
			"func twice(n int) int", "twice doubles.",
		},
		"%e‸nv A b":  {"%env NAME VALUE"},
		"nothing‸":   nil,
		"// origin‸": nil,
		"‸":          nil,
	} {
		code, cursor := at(text)
		doc, found := c.Inspect(t.Context(), code, cursor)
		if found != (wants != nil) {
			t.Errorf("%q: found = %v\n%s", text, found, doc.Text())
			continue
		}
		for _, want := range wants {
			for _, got := range []string{doc.Text(), doc.Markdown()} {
				if !strings.Contains(strings.Join(strings.Fields(got), " "), want) {
					t.Errorf("%q: want %q in:\n%s", text, want, got)
				}
			}
		}
	}
}

func TestEditedPackageIsReadAgain(t *testing.T) {
	n := newNotebook()
	n.dirs["mine"] = t.TempDir()
	c := New(n)
	for _, name := range []string{"Old", "Newer"} {
		if err := os.WriteFile(filepath.Join(n.dirs["mine"], "mine.go"), []byte("package mine\nvar "+name+" int"),
			0o644); err != nil {
			t.Fatal(err)
		}
		if got := matches(t, c, "import \"mine\"\nmine.‸"); got != name {
			t.Errorf("got %q, want %q", got, name)
		}
	}
}

func TestOnlyWhatAnAPINeedsIsRead(t *testing.T) {
	c := New(newNotebook())
	matches(t, c, "fmt.‸")
	if n := len(c.loader.packages); n > 4 {
		t.Errorf("completing in fmt read %d packages", n)
	}
}

func TestCheck(t *testing.T) {
	for code, want := range map[string]string{
		"":                     "complete",
		"x := 1":               "complete",
		"func f() {}":          "complete",
		"%%\nfmt.Println()":    "complete",
		"%ls":                  "complete",
		"func f() {":           "incomplete\t",
		"func f() {\n\tif x {": "incomplete\t\t",
		"x := `a":              "incomplete",
		"%%":                   "incomplete",
		"%%bash\nif x; then {": "incomplete",
		"func f() }":           "invalid",
		"x := \"a":             "invalid",
	} {
		if status, indent := Check(code); string(status)+indent != want {
			t.Errorf("Check(%q) = %s, %q; want %q", code, status, indent, want)
		}
	}
}

// FuzzCursor checks that no text and no cursor upsets the completer.
func FuzzCursor(f *testing.F) {
	const sample = "package main\nimport (\"fmt\")\n%env A \\\nb\n// é\n" +
		"func (p Point) f(a int) { for i := range a { fmt.Println(`x`, Token{Owner: \"\"}) } }\n%%\n" +
		"if x := 1.5; x > 0 { go origin.Move('a') } /* c */"
	for cursor := range sample {
		f.Add(sample, cursor)
		f.Add(sample[:cursor], cursor)
	}
	c := New(newNotebook())
	f.Fuzz(func(t *testing.T, code string, cursor int) {
		if cursor < 0 || cursor > len(code) || !utf8.ValidString(code[:cursor]) || !utf8.ValidString(code) {
			t.Skip()
		}
		if got := c.Complete(t.Context(), code, cursor); got.Start < 0 || got.Start > got.End || got.End != cursor {
			t.Errorf("the completion spans %d to %d", got.Start, got.End)
		}
		doc, _ := c.Inspect(t.Context(), code, cursor)
		if strings.Contains(doc.Declaration, placeholder) && !strings.Contains(code, placeholder) {
			t.Errorf("the placeholder shows: %s", doc.Declaration)
		}
		Check(code)
	})
}

// BenchmarkFirstCompletion reads a package and what it needs from source.
func BenchmarkFirstCompletion(b *testing.B) {
	for _, name := range []string{"fmt", "joc", "opts", "os", "http"} {
		b.Run(name, func(b *testing.B) {
			n := newNotebook()
			matches(b, New(n), name+".‸") // to find the folders
			for b.Loop() {
				matches(b, New(n), name+".‸")
			}
		})
	}
}

func BenchmarkLaterCompletion(b *testing.B) {
	c := New(newNotebook())
	matches(b, c, "fmt.Println(joc.‸")
	for b.Loop() {
		matches(b, c, "fmt.Println(joc.‸")
	}
}
