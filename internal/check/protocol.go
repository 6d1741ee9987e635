package check

import "time"

// PlanVariable is the environment variable in which a wasip1 program gets its
// [Plan], as JSON.
const PlanVariable = "GRIDBOOK_CHECK"

// A Plan tells a program what its supervisor wants of this run.
type Plan struct {
	// Seed, unless it is 0, doubles the random boards: it is added to the seeds of the new ones.
	Seed int `json:"seed,omitempty"`

	// Figures asks for each verdict's figures as data. A display might be the learner's forgery.
	Figures bool `json:"figures,omitempty"`

	// Task is nil in the first run. In a replay the program stays silent, gives
	// its first checks the verdicts in Done, and does the task at the next check.
	Task *Task     `json:"task,omitempty"`
	Done []Verdict `json:"done,omitempty"`
}

// A Task is what a replay does in place of a check.
type Task struct {
	Mode Mode   `json:"mode"`
	Name string `json:"name"` // of the check; a replay that meets another has gone astray
	Failure
	// Shallow gives the function a small stack, which endless recursion soon fills.
	Shallow bool `json:"shallow,omitempty"`
	// Subtask says that the check is one of several, each of which has a time of its own.
	Subtask bool `json:"subtask,omitempty"`
}

// A Mode is a kind of task.
type Mode string

// The tasks. After the first two the program ends.
const (
	Alone    Mode = "alone"    // try the board, and no other
	Shrink   Mode = "shrink"   // try each board that is one step smaller, to find one to die on
	Describe Mode = "describe" // show the fault without calling the function, and carry on
)

// A Failure is a fault and the board that has it.
type Failure struct {
	Path  Path  `json:"path"`
	Fault Fault `json:"fault"`
}

// A Path names a board, so that a fresh process can make it again: first its
// place among the check's boards, and then its place in each list of smaller ones.
type Path []int

// A Report tells the supervisor which step a check has come to.
type Report struct {
	Step    Step          `json:"step"`
	Name    string        `json:"name,omitempty"`    // Begin
	Timeout time.Duration `json:"timeout,omitempty"` // Begin
	OwnTime time.Duration `json:"ownTime,omitempty"` // Begin: for the check's own code, if not Timeout
	Subtask bool          `json:"subtask,omitempty"` // Begin: to be too slow is nothing to look into
	Depth   int           `json:"depth,omitempty"`   // Try: how much of the last path the board's keeps
	Place   int           `json:"place,omitempty"`   // Try: the rest of its path
	Board   string        `json:"board,omitempty"`   // Try, in the task Alone
	Passed  bool          `json:"passed,omitempty"`  // Stop, in the task Alone
	Verdict *Verdict      `json:"verdict,omitempty"` // End
	Failure *Failure      `json:"failure,omitempty"` // End, if it should be confirmed
}

// A Step is a kind of report. Each starts the time limit afresh.
type Step string

// The steps of a check.
const (
	Begin Step = "begin" // output is now muted
	Try   Step = "try"   // the learner's function is about to run
	Judge Step = "judge" // the check's own code is about to run
	Aloud Step = "aloud" // output is shown again
	End   Step = "end"   // with no verdict if the check's boards panicked
	Stop  Step = "stop"  // the task is done, and the program ends
)

// NextBoard is written to the muted output before each board. Output and reports
// travel apart, so only this tells on which board something was printed.
const NextBoard = "\x00next board\x00"
