package resolve

import (
	"strings"

	"zrepl/lang/check/index"
	"zrepl/lang/parser/ast"
	rt "zrepl/runtime"
)

// doubt is a call of a member that the receiver's static class lacks.
type doubt struct {
	class *class
	call  call
}

func (r *Resolver) noteDoubt(static *class, c call) {
	if r.pass != nil && !c.scope.library {
		r.pass.doubts = append(r.pass.doubts, doubt{static, c})
	}
}

// settleDoubts reports the calls that no receiver could answer. The others are left until the class is known.
func (r *Resolver) settleDoubts() {
	for _, d := range r.pass.doubts {
		name := strings.TrimSuffix(d.call.name, setterSuffix)
		if _, assigns := ast.AssignmentOperator(name); assigns || name == "update" {
			continue
		}
		isCertain := d.class == r.known.effect || d.class == r.known.text || d.class.scalar == rt.KindBool || !d.class.library && (d.class.IsCase || d.class.isFinal())
		if len(r.pass.diagnostics) <= maxAdvised && (isCertain && !r.isEffectMember(d.class, name) || !r.isDefinedAnywhere(name)) {
			r.report(r.noMember(d.class, name, d.call.span, d.call.scope))
		}
	}
}

// isEffectMember reports whether an Exit has a member, where all that is known of the receiver is that it is an effect.
func (r *Resolver) isEffectMember(c *class, name string) bool {
	return c == r.known.effect && r.members(r.class("zio.Exit"), name, terms) != nil
}

// noteName remembers the names that the user's code defines, and which of them are abstract somewhere.
func (r *Resolver) noteName(sym *symbol) {
	if sym.isImplicit() && !sym.scope.library {
		r.noteImplicit(sym)
	}
	if sym.owner != nil || sym.isExtension {
		r.userNames[sym.name] = r.userNames[sym.name] || sym.isAbstract()
	}
}

func (r *Resolver) isDefinedAnywhere(name string) bool {
	if _, byUser := r.userNames[name]; byUser {
		return true
	}
	_, found := r.namesInLibrary()[name]
	if !found { // The parameters of a class are members too, but the index does not list them.
		r.library.Walk(func(entry *index.Entry) {
			found = found || entry.Kind == index.Class && strings.Contains(entry.Header().Text(), name+":")
		})
	}
	return found
}

// isAbstractSomewhere reports whether a name can be the method of a trait that a lambda stands for.
func (r *Resolver) isAbstractSomewhere(name string) bool {
	return r.userNames[name] || r.namesInLibrary()[name]
}

// namesInLibrary maps the name of each member to whether it is abstract somewhere.
func (r *Resolver) namesInLibrary() map[string]bool {
	if r.libraryNames == nil {
		r.libraryNames = map[string]bool{"copy": false}
		r.library.Walk(func(entry *index.Entry) {
			r.libraryNames[entry.Name] = r.libraryNames[entry.Name] || entry.Kind == index.Def && !entry.HasBody()
		})
	}
	return r.libraryNames
}
