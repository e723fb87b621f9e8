package playground

import (
	"zrepl/internal/teach/course"
	"zrepl/lang/source"
)

// These types cross to the page as JSON. site/protocol.ts is the other half.

// Catalog is what a site offers besides an empty editor.
type Catalog struct {
	Examples []*source.File `json:"examples"`
	// Course has its prose as HTML.
	Course *course.Course `json:"course"`
	// CourseKey is what a learner's work on the course is kept under.
	CourseKey string `json:"courseKey"`
}

// Action is what to do with a program.
type Action string

// The actions.
const (
	Run     Action = "run"
	Trace   Action = "trace"
	Explore Action = "explore"
	Judge   Action = "judge"

	// These run nothing. The editor asks them as its text is typed.
	Lint     Action = "lint"
	Complete Action = "complete"
	Describe Action = "describe"
)

// Runs reports whether an action runs the program.
func (a Action) Runs() bool { return a != Lint && a != Complete && a != Describe }

// Request asks for an action on the editor's text.
type Request struct {
	Action Action `json:"action"`
	Text   string `json:"text"`
	// Exercise, if set, supplies the rest of the program. Judge needs it, and for a prediction Answer too.
	Exercise *course.Exercise `json:"exercise"`
	Answer   string           `json:"answer"`
	// Paced makes the sleeps of Run take real time.
	Paced bool `json:"paced"`
	// Replay is the token of the schedule to Trace, unless that is the default order.
	Replay string `json:"replay"`
	// Offset is where to Complete or Describe. Like every offset of the editor's, it counts UTF-16 units.
	Offset int `json:"offset"`
}

// Reply is news from a request that is under way or, if End is set, its result.
type Reply struct {
	Output []Span `json:"output,omitempty"`
	// Dropped says that something was printed before Output which is in no reply.
	Dropped     bool         `json:"dropped,omitempty"`
	Progress    string       `json:"progress,omitempty"`
	WantsInput  bool         `json:"wantsInput,omitempty"`
	Diagnostics []Diagnostic `json:"diagnostics,omitempty"`

	// End is the name of a session.End, or "explored", "judged", "answered", "tests passed" or "tests failed".
	End    string `json:"end,omitempty"`
	Status int    `json:"status,omitempty"`
	// Timeline is a whole page of HTML.
	Timeline   string    `json:"timeline,omitempty"`
	Outcomes   []Outcome `json:"outcomes,omitempty"`
	Conclusion []Span    `json:"conclusion,omitempty"`
	Verdict    *Verdict  `json:"verdict,omitempty"`
	Word       *Word     `json:"word,omitempty"`
}

// Word is a part of the editor's text, with what it stands for or what could take its place.
type Word struct {
	Range        [2]int        `json:"range"`
	Declarations []Declaration `json:"declarations"`
	Type         string        `json:"type,omitempty"`
}

// Declaration is a definition of the library or of the program. In Doc, backquotes enclose code.
type Declaration struct {
	Name      string `json:"name"`
	Signature string `json:"signature"`
	Doc       string `json:"doc,omitempty"`
}

// Span is a piece of plain text, with the role that decides its colour.
type Span struct {
	Role string `json:"role,omitempty"`
	Text string `json:"text"`
}

// Diagnostic is a source.Diagnostic for a page to lay out.
type Diagnostic struct {
	Severity string `json:"severity"`
	Remark
	Notes []Remark `json:"notes,omitempty"`
	Steps []Remark `json:"steps,omitempty"`
	Hint  string   `json:"hint,omitempty"`
}

// Remark is a message, in which backquotes enclose code, and the place that it is about, if any.
type Remark struct {
	Message string `json:"message"`
	Place   *Place `json:"place,omitempty"`
}

// Place is a part of a line.
type Place struct {
	Label string `json:"label"`
	// Excerpt is the text before the part, the part, and the text after it.
	Excerpt [3]string `json:"excerpt"`
	// Range is set if the place is in the editor, which counts in UTF-16 units.
	Range *[2]int `json:"range,omitempty"`
}

// Outcome is one way in which a program can end, or the verdict on a test. It has a timeline if it has a Replay.
type Outcome struct {
	Heading     []Span       `json:"heading"`
	Output      []Span       `json:"output,omitempty"`
	Story       []string     `json:"story,omitempty"`
	Diagnostics []Diagnostic `json:"diagnostics,omitempty"`
	Replay      string       `json:"replay"`
}

// Verdict is the page's part of a course.Verdict.
type Verdict struct {
	Passed  bool   `json:"passed"`
	Summary string `json:"summary"`
}
