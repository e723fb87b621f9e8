package playground

import (
	"zrepl/internal/session"
	"zrepl/internal/teach/course"
	"zrepl/lang/check"
	"zrepl/lang/source"
)

// answered is the end of a question of the editor's.
const answered = "answered"

func (j *Job) lint() Reply {
	var diagnostics []*source.Diagnostic
	if exercise := j.request.Exercise; exercise != nil && exercise.Kind == course.Repair {
		diagnostics = j.attempt.Mistakes()
	} else {
		_, diagnostics = session.Load(j.subject.Files, session.LoadOptions{Tests: true, Cache: j.subject.Load.Cache}) // There may be several specs.
	}
	return Reply{End: answered, Diagnostics: present(j.own, diagnostics)}
}

func (j *Job) inspector() session.Inspector {
	return session.NewInspector(j.subject.Files[:len(j.subject.Files)-1], j.subject.Load.Cache) // The editor's file is the last.
}

func (j *Job) complete() Reply {
	offset := byteOffset(j.own.Text, j.request.Offset)
	offers, start := j.inspector().Complete(j.own.Text, offset)
	return j.word(start, offset, offers, "")
}

func (j *Job) describe() Reply {
	meaning, name := j.inspector().Describe(j.own.Text, byteOffset(j.own.Text, j.request.Offset))
	return j.word(name.Start, name.End, meaning.Declarations, meaning.Type)
}

func (j *Job) word(start, end int, declarations []check.Declaration, typ string) Reply {
	if len(declarations) == 0 {
		return Reply{End: answered}
	}
	word := &Word{Range: editorRange(j.own.Text, start, end), Type: typ}
	for _, d := range declarations {
		word.Declarations = append(word.Declarations, Declaration{d.Name, d.Signature, d.Doc})
	}
	return Reply{End: answered, Word: word}
}
