// Package charts turns a solver's result into a go-echarts figure.
//
// Each problem has its figures, named after it: [JocHeatmap], [TrominoBoard],
// [CrosswordGraph] and so on. [Heatmap], [Grid], [Tree], [Graph], [Lines] and
// [Bars] draw data of your own. All return a [Figure], which a cell shows with
// display.Chart.
//
// A figure is the same bytes on every run, and words in it are always shown as
// text. Row 1 is on top, coordinates are those of the problem's statement, and
// colour is never the only signal. The package does no I/O.
//
// A figure is bounded: it shows at most 256 rows and columns of a board, 1,500
// nodes of a tree, 2,000 slots of a crossword and 500 nodes of a [Graph], and its
// subtitle says what is left out.
package charts
