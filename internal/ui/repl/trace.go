package repl

import (
	"strings"

	"zrepl/internal/session"
	"zrepl/internal/timeline"
)

func (r *REPL) trace(code string) error {
	s := r.Session()
	s.SetPaced(false)
	defer s.SetPaced(r.Paced)
	r.lastEntry = code
	t := timeline.Watch(s, func() session.Outcome { return r.run(r.newEntry(code)) })
	if t.Outcome.End != session.Refused {
		r.println("\n" + strings.TrimSuffix(t.Text(timeline.View{}, r.OutPalette), "\n"))
	}
	r.conclude(t.Outcome)
	return nil
}
