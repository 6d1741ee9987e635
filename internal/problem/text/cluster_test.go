package text_test

import (
	"strings"
	"testing"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"

	"gridbook/internal/problem/text"
)

func clusters(s string) string {
	var all []string
	for s != "" {
		var cluster string
		cluster, s = text.CutCluster(s)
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

func TestClustersAreUnisegs(t *testing.T) {
	pieces := strings.Fields("a é ẹ \u0301 \u0323 ж क ि ु ं த ் ா ก ำ ่ ب َ ש ָ 한 棋 ｶ ﾞ 🇷 🇴 👍🏽 ❤️ 👩\u200d🔬 \u200c")
	rapid.Check(t, func(t *rapid.T) {
		s := norm.NFC.String(strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "pieces"), ""))
		var want []string
		for g := uniseg.NewGraphemes(s); g.Next(); {
			want = append(want, g.Str())
		}
		if got := clusters(s); got != strings.Join(want, " ") {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}
