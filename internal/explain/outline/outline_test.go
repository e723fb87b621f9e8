package outline

import (
	"io/fs"
	"testing"

	"zrepl/lang/eval/ir"
	"zrepl/lang/source"
	"zrepl/scripts"
)

// The reports in the parent package pin the answers. This asks every question of every call in real programs.
func TestAnswersAgreeWithEachOther(t *testing.T) {
	found := 0
	for _, name := range scripts.Names() {
		text, err := fs.ReadFile(scripts.Files(), name)
		if err != nil {
			t.Fatal(err)
		}
		var sites ir.Sites
		sites.Add(ir.Origin{Span: source.NewFile(name, string(text)).Span(0, 0)})
		var o Outline
		o.Update(&sites)
		var stops Stops[Call]
		for _, call := range o.calls {
			stops.Add(&o, call, call.Operator.Span, false)
		}
		for _, call := range o.calls {
			inner, outer := o.Forks(call)
			if len(inner) == 0 && len(outer) > 0 {
				t.Errorf("%v has outer forks and no inner one", call.Operator.Span)
			}
			for _, object := range o.Made(call.Operator.Span) {
				if o.sourceOf(object.declaration) == nil {
					t.Errorf("%v is bound to a name that has no value", call.Operator.Span)
				}
			}
			object, ok := o.Receiver(call.Operator.Span)
			if !ok {
				continue
			}
			for _, earlier := range stops.Before(&o, call, object) {
				if found++; earlier == call && len(o.uses[o.scopeOf(call.node)]) < 2 {
					t.Errorf("%v comes after itself", call.Operator.Span)
				}
			}
		}
	}
	if found == 0 {
		t.Error("no call comes after another")
	}
}
