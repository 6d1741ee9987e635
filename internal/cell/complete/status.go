package complete

import "gridbook/internal/cell"

// A Status says whether a console should run a cell or wait for more lines.
type Status string

// The statuses, as Jupyter's protocol spells them.
const (
	Whole      Status = "complete"
	Unfinished Status = "incomplete"
	Invalid    Status = "invalid"
)

// Check returns the status of a cell and, if it is unfinished, how to indent
// its next line.
func Check(code string) (status Status, indent string) {
	if cell.Incomplete(code) {
		for _, end := range nestingOf(code + "\n") {
			if cell.IsGo(code) && (end == ")" || end == "]" || end == "}") {
				indent += "\t"
			}
		}
		return Unfinished, indent
	}
	if _, err := cell.Parse("", code); err != nil {
		return Invalid, ""
	}
	return Whole, ""
}
