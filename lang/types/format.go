package types

import (
	"slices"
	"strings"
)

// alias is one of ZIO's names for a class with some of its arguments fixed. An empty argument is left open.
type alias struct {
	name  string
	fixed [2]string
}

// aliasesOf lists the aliases of a class, the most telling first.
func aliasesOf(path string) []alias {
	family := func(infallible, task, closed, needyInfallible, needyTask string) []alias {
		return []alias{
			{infallible, [2]string{"Any", "Nothing"}}, {task, [2]string{"Any", "Throwable"}}, {closed, [2]string{"Any", ""}},
			{needyInfallible, [2]string{"", "Nothing"}}, {needyTask, [2]string{"", "Throwable"}},
		}
	}
	switch path {
	case "zio.ZIO":
		return family("UIO", "Task", "IO", "URIO", "RIO")
	case "zio.ZLayer":
		return family("ULayer", "TaskLayer", "Layer", "URLayer", "RLayer")
	case "zio.stm.ZSTM":
		return family("USTM", "TaskSTM", "STM", "URSTM", "RSTM")
	}
	return nil
}

// Format returns a type as Scala writes it, with ZIO's aliases.
func (u *Universe) Format(t Type) string { return u.format(t, 0) }

// How tightly each form of type binds.
const (
	arrowLevel = iota
	unionLevel
	intersectionLevel
	simpleLevel
)

func (u *Universe) format(t Type, context int) string {
	text, level := "?", simpleLevel
	switch t := u.Resolve(t).(type) {
	case *Named:
		text, level = u.formatNamed(t)
	case *Singleton:
		text = u.format(u.Underlying(t), context)
	case *And:
		text, level = u.formatAll(t.Parts, " & ", intersectionLevel), intersectionLevel
	case *Or:
		text, level = u.formatAll(t.Parts, " | ", unionLevel), unionLevel
	case *Refined:
		text = u.format(t.Parent, simpleLevel) + " { type " + t.Name + " = " + u.Format(t.Alias) + " }"
	case *Lambda:
		text, level = "["+u.formatAll(References(t.Params), ", ", 0)+"] =>> "+u.Format(t.Body), arrowLevel
	case *Wildcard:
		if !u.Is(t.Lower, u.Nothing) {
			text += " >: " + u.Format(t.Lower)
		}
		if !u.Is(t.Upper, u.Any) {
			text += " <: " + u.Format(t.Upper)
		}
	case *ByName:
		text, level = "=> "+u.Format(t.Of), arrowLevel
	case *Var:
		text = t.Origin.Name
	case *Applied:
		text = t.Constructor.Origin.Name + "[" + u.formatAll(t.Args, ", ", 0) + "]"
	}
	if level < context {
		return "(" + text + ")"
	}
	return text
}

func (u *Universe) formatAll(all []Type, separator string, context int) string {
	texts := make([]string, len(all))
	for i, t := range all {
		texts[i] = u.format(t, context)
	}
	return strings.Join(texts, separator)
}

func (u *Universe) formatNamed(t *Named) (text string, level int) {
	sym, args := t.Sym, t.Args
	switch {
	case sym.Has(Anonymous):
		return u.Format(sym.Parents()[0]) + " {...}", simpleLevel
	case sym.Kind == Object:
		return displayName(sym) + ".type", simpleLevel
	case args == nil:
		return displayName(sym), simpleLevel
	case sym.Has(FunctionClass):
		return u.formatFunction(t), arrowLevel
	case sym.Has(TupleClass) && len(args) > 1:
		return "(" + u.formatAll(args, ", ", 0) + ")", simpleLevel
	}
	name := displayName(sym)
	for _, alias := range aliasesOf(sym.Path()) {
		if open, ok := u.openArguments(alias, args); ok {
			name, args = alias.name, open
			break
		}
	}
	return name + "[" + u.formatAll(args, ", ", 0) + "]", simpleLevel
}

// displayName qualifies a class that the library keeps in a companion, as in Fiber.Runtime.
func displayName(sym *Symbol) string {
	if owner := sym.Owner; sym.Has(Library) && sym.Kind != TypeParam && owner != nil && owner.Kind == Object && owner.Companion != nil {
		return owner.Name + "." + sym.Name
	}
	return sym.Name
}

func (u *Universe) openArguments(a alias, args []Type) (open []Type, fits bool) {
	for i, arg := range args {
		if i >= len(a.fixed) || a.fixed[i] == "" {
			open = append(open, arg)
		} else if sym := u.SymbolOf(arg); sym == nil || !sym.Has(Library) || sym.Name != a.fixed[i] {
			return nil, false
		}
	}
	return open, true
}

func (u *Universe) formatFunction(t *Named) string {
	params, result := t.Args[:len(t.Args)-1], t.Args[len(t.Args)-1]
	arrow := " => "
	if t.Sym.Has(ContextClass) {
		arrow = " ?=> "
	}
	isTuple := func(param Type) bool { return u.SymbolOf(param) != nil && u.SymbolOf(param).Has(TupleClass) }
	if len(params) == 1 && !slices.ContainsFunc(params, isTuple) {
		return u.format(params[0], unionLevel) + arrow + u.Format(result)
	}
	return "(" + u.formatAll(params, ", ", 0) + ")" + arrow + u.Format(result)
}
