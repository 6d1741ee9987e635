package scan_test

import (
	"strings"
	"testing"

	"gridbook/internal/text/scan"
)

func clusters(s string) string {
	var all []string
	for s != "" {
		var cluster string
		cluster, s = scan.CutCluster(s)
		all = append(all, cluster)
	}
	return strings.Join(all, " ")
}

func TestClusters(t *testing.T) {
	// Conjuncts came with Unicode 15.1, which is later than the library's rules.
	for _, want := range []string{"कि ता ब", "न म स्ते", "क्ष मा", "த மி ழ் நா டு", ". ि # ा", "🇷🇴 🇫🇷 a"} {
		if got := clusters(strings.ReplaceAll(want, " ", "")); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
