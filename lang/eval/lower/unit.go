package lower

import (
	"zrepl/lang/eval/ir"
	"zrepl/lang/slice"
	"zrepl/lang/source"
	"zrepl/lang/typed"
	"zrepl/lang/types"
	rt "zrepl/runtime"
)

// Unit is a program or a prompt entry that is ready to run.
type Unit struct {
	Statements []Statement
	Apps       []App
	BareSpecs  []source.Span
}

// Statement is one top-level statement.
type Statement struct {
	Kind typed.StatementKind
	Span source.Span
	Site rt.Site
	// Value has no parameters. It evaluates the definition or expression, or for a Bind, builds the effect.
	// It is nil for a definition that has nothing to evaluate, such as a def.
	Value *ir.Function
	// Type is that of Value's result.
	Type types.Type
	// Store takes the result of a Bind's effect, matches it and stores the names.
	Store   *ir.Function
	Defines []*types.Symbol
}

// App is an entry point of a program.
type App struct {
	Name   string
	Span   source.Span
	Sym    *types.Symbol
	IsSpec bool
	// Object has no parameters and gives the initialised object of a zio.ZIOApp. It is nil for any other application.
	Object *ir.Function
	// Main runs any other application. It takes the command-line arguments as one sequence of strings.
	Main *ir.Function
}

// Unit lowers a checked unit.
func (l *Lowerer) Unit(checked *typed.Unit) *Unit {
	l.groupByFile(checked.Statements)
	top, unit := scope{Lowerer: l}, &Unit{BareSpecs: checked.BareSpecs}
	for _, statement := range checked.Statements {
		unit.Statements = append(unit.Statements, top.statement(statement))
		l.finish()
	}
	for _, app := range checked.Apps {
		lowered := App{Name: app.Name, Span: app.Span, Sym: app.Sym, IsSpec: app.IsSpec}
		if app.Object != nil {
			lowered.Object = closedFunction(nil, top.expr(app.Object))
		} else {
			lowered.Main = closedFunction(slice.Map(app.Main.Params, l.variable), top.expr(app.Main.Body))
		}
		unit.Apps = append(unit.Apps, lowered)
	}
	return unit
}

func (s scope) statement(checked typed.Statement) Statement {
	statement := Statement{Kind: checked.Kind, Span: checked.Span, Defines: checked.Defines}
	s.defineAll(checked.Defines)
	if checked.Value == nil {
		return statement
	}
	value := s.expr(checked.Value)
	switch checked.Kind {
	case typed.Definition:
		value = sequence{value}.then(unit())
	case typed.Bind:
		statement.Store = closedFunction([]*ir.Var{s.variable(checked.Result)}, sequence{s.expr(checked.Store)}.then(unit()))
	}
	statement.Site, statement.Value, statement.Type = s.site(checked.At), closedFunction(nil, value), checked.Value.Type()
	return statement
}

// Reader returns a function of no parameters that gives the value of a top-level val or var.
func (l *Lowerer) Reader(sym *types.Symbol) *ir.Function {
	return closedFunction(nil, l.read(sym, nil))
}

// Slot returns the global slot of a top-level val.
func (l *Lowerer) Slot(sym *types.Symbol) int { return l.global(sym).Slot }
