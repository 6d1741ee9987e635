package judge

import (
	"strings"
	"testing"
)

func TestStatementKeepsTextAsText(t *testing.T) {
	got := statement("A & B", "## Input\n\n50% of `$a_b$` for \\$5, *if* $x_1 * y_2 * z$ ≤ 3.\n\n- [one] #\n\n```\n1 % 2\n```")
	for _, want := range []string{
		"plainproblemname: A & B\n\\problemname{A \\& B}", `\section*{Input}`,
		`50\% of \texttt{\$a\_b\$} for \$5, \emph{if} $x_1 * y_2 * z$ $\le$ 3.`,
		`\item {[}one] \#`, "\\begin{verbatim}\n1 % 2\n\\end{verbatim}",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in\n%s", want, got)
		}
	}
}
