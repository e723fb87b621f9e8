package playground

import (
	"zrepl/internal/teach/course"
	"zrepl/lang/source"
)

// These types cross to the page as JSON. site/protocol.ts is the other half.

// Catalog is what a site offers besides an empty editor.
type Catalog struct {
	Examples []*source.File `json:"examples"`
	Course   *course.Course `json:"course"`
}

// Action is what to do with a program.
type Action string

// The actions.
const (
	Run     Action = "run"
	Trace   Action = "trace"
	Explore Action = "explore"
	Judge   Action = "judge"
)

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
}

// Reply is news from a request that is under way or, if End is set, its result.
type Reply struct {
	Output []Span `json:"output,omitempty"`
	// Dropped says that something was printed before Output which is in no reply.
	Dropped     bool         `json:"dropped,omitempty"`
	Progress    string       `json:"progress,omitempty"`
	WantsInput  bool         `json:"wantsInput,omitempty"`
	Diagnostics []Diagnostic `json:"diagnostics,omitempty"`

	// End is the name of a session.End, or "explored" or "judged".
	End    string `json:"end,omitempty"`
	Status int    `json:"status,omitempty"`
	// Timeline is a whole page of HTML.
	Timeline   string    `json:"timeline,omitempty"`
	Outcomes   []Outcome `json:"outcomes,omitempty"`
	Conclusion []Span    `json:"conclusion,omitempty"`
	Verdict    *Verdict  `json:"verdict,omitempty"`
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

// Outcome is one way in which a program can end.
type Outcome struct {
	Heading     []Span       `json:"heading"`
	Output      []Span       `json:"output"`
	Story       []string     `json:"story,omitempty"`
	Diagnostics []Diagnostic `json:"diagnostics,omitempty"`
	Replay      string       `json:"replay"`
}

// Verdict is the page's part of a course.Verdict.
type Verdict struct {
	Passed  bool   `json:"passed"`
	Summary string `json:"summary"`
	Lucky   bool   `json:"lucky"`
}
