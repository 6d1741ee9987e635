package browser

import "testing"

// In returns the same tab for a subtest, which its methods then fail. Faults in the
// page still fail the test that opened it.
func (p *Page) In(t testing.TB) *Page { return &Page{Page: p.Page, t: t} }
