// Package doctor checks what gridbook depends on, and names the fix for each
// thing that is missing or broken.
package doctor

import (
	"context"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"gridbook/internal/host/library"
)

// A Verdict says how much a finding matters.
type Verdict string

// The verdicts.
const (
	OK     Verdict = "ok"
	Absent Verdict = "absent" // optional, or fetched on first use
	Stale  Verdict = "stale"  // it works, but is from another version or must be built again
	Broken Verdict = "BROKEN"
)

// A Finding is the result of one check.
type Finding struct {
	Subject string
	Verdict Verdict
	Detail  string
	Fix     string // empty if all is well, or if Detail names the fix
}

// Findings are the results of all checks.
type Findings []Finding

// Examine runs every check. source is the module's embedded source. It downloads nothing.
func Examine(ctx context.Context, source fs.FS) Findings {
	lib, err := library.Find(source, ".")
	return Findings{
		checkGo(ctx, lib),
		checkJupyter(ctx),
		checkGoNB(lib),
		checkKernelspec(),
		checkAssets(lib),
		checkCache(err),
		checkTemp(),
	}
}

// Broken reports whether anything is broken.
func (all Findings) Broken() bool {
	return slices.ContainsFunc(all, func(f Finding) bool { return f.Verdict == Broken })
}

// String returns the findings as a table.
func (all Findings) String() string {
	const row = "%-11s %-7s %s\n"
	indent := strings.TrimSuffix(fmt.Sprintf(row, "", "", ""), "\n")
	var s strings.Builder
	for _, f := range all {
		text := f.Detail
		if f.Fix != "" {
			text += "\nFix: " + f.Fix
		}
		fmt.Fprintf(&s, row, f.Subject, f.Verdict, strings.ReplaceAll(text, "\n", "\n"+indent))
	}
	return s.String()
}
