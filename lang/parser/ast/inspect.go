package ast

// Inspect calls visit for n and, if that returns true, inspects each of n's children in source order.
// An Ident is visited only where it is an expression, not where it names a definition, member or operator.
func Inspect(n Node, visit func(Node) bool) {
	if n == nil || !visit(n) {
		return
	}
	w := walker(visit)
	switch n := n.(type) {
	case Expr:
		w.expr(n)
	case Pattern:
		w.pattern(n)
	case Type:
		w.typ(n)
	case Stmt:
		w.stmt(n)
	default:
		w.part(n)
	}
}

type walker func(Node) bool

func (w walker) nodes(nodes ...Node) { each(w, nodes) }

func each[N Node](w walker, nodes []N) {
	for _, n := range nodes {
		Inspect(n, w)
	}
}

func (w walker) expr(n Expr) {
	switch n := n.(type) {
	case *Interpolation:
		each(w, n.Args)
	case *Select:
		w.nodes(n.X)
	case *Apply:
		w.nodes(n.Fun, n.Args)
	case *TypeApply:
		w.nodes(n.Fun)
		each(w, n.Types)
	case *Infix:
		w.nodes(n.Left)
		each(w, n.TypeArgs)
		w.nodes(n.Right)
	case *Prefix:
		w.nodes(n.X)
	case *Assign:
		w.nodes(n.Target, n.Value)
	case *Tuple:
		each(w, n.Elems)
	case *Typed:
		w.nodes(n.X, n.Type)
	case *Splat:
		w.nodes(n.X)
	case *Eta:
		w.nodes(n.X)
	case *Lambda:
		each(w, n.Params)
		w.nodes(n.Body)
	case *CaseLambda:
		each(w, n.Cases)
	case *Block:
		each(w, n.Stmts)
	case *If:
		w.nodes(n.Cond, n.Then, n.Else)
	case *While:
		if n.BodyFirst {
			w.nodes(n.Body, n.Cond)
		} else {
			w.nodes(n.Cond, n.Body)
		}
	case *For:
		each(w, n.Enums)
		w.nodes(n.Body)
	case *Match:
		w.nodes(n.X)
		each(w, n.Cases)
	case *Try:
		w.nodes(n.Body, n.Catch, n.Finally)
	case *Throw:
		w.nodes(n.X)
	case *Return:
		w.nodes(n.X)
	case *New:
		w.nodes(n.Template)
	}
}

func (w walker) pattern(n Pattern) {
	switch n := n.(type) {
	case *StablePattern:
		w.nodes(n.Path)
	case *TypedPattern:
		w.nodes(n.Pattern, n.Type)
	case *BindPattern:
		w.nodes(n.Pattern)
	case *AltPattern:
		each(w, n.Alts)
	case *TuplePattern:
		each(w, n.Elems)
	case *ExtractPattern:
		w.nodes(n.Fun)
		each(w, n.TypeArgs)
		each(w, n.Args)
	case *InterpolationPattern:
		each(w, n.Args)
	}
}

func (w walker) typ(n Type) {
	switch n := n.(type) {
	case *AppliedType:
		w.nodes(n.Type)
		each(w, n.Args)
	case *FuncType:
		each(w, n.Params)
		w.nodes(n.Result)
	case *TupleType:
		each(w, n.Elems)
	case *InfixType:
		w.nodes(n.Left, n.Right)
	case *ByNameType:
		w.nodes(n.Type)
	case *RepeatedType:
		w.nodes(n.Type)
	case *WildcardType:
		w.nodes(n.Lower, n.Upper)
	case *LiteralType:
		w.nodes(n.Value)
	case *ProjectionType:
		w.nodes(n.Type)
	case *RefinedType:
		w.nodes(n.Type)
		each(w, n.Members)
	case *LambdaType:
		each(w, n.Params)
		w.nodes(n.Body)
	}
}

func (w walker) stmt(n Stmt) {
	switch n := n.(type) {
	case *Package:
		each(w, n.Stmts)
	case *Import:
		each(w, n.Selectors)
	case *Bind:
		w.nodes(n.Pattern, n.Value)
	case *ValDef:
		w.nodes(n.Pattern, n.Type, n.Value)
	case *DefDef:
		each(w, n.TypeParams)
		each(w, n.Params)
		w.nodes(n.Result, n.Body)
	case *TypeDef:
		each(w, n.TypeParams)
		w.nodes(n.Lower, n.Upper, n.Type)
	case *ClassDef:
		each(w, n.TypeParams)
		each(w, n.Params)
		w.nodes(n.Template)
	case *GivenDef:
		each(w, n.TypeParams)
		each(w, n.Params)
		w.nodes(n.Type, n.Value)
	case *Extension:
		each(w, n.TypeParams)
		w.nodes(n.Receiver)
		each(w, n.Using)
		each(w, n.Methods)
	}
}

func (w walker) part(n Node) {
	switch n := n.(type) {
	case *File:
		each(w, n.Stmts)
	case *Args:
		for _, arg := range n.List {
			w.nodes(arg.Value)
		}
	case *Case:
		w.nodes(n.Pattern, n.Guard, n.Body)
	case *Enumerator:
		w.nodes(n.Pattern, n.Value)
	case *Selector:
		w.nodes(n.Type)
	case *ParamList:
		each(w, n.List)
	case *Param:
		w.nodes(n.Type, n.Default)
	case *TypeParam:
		each(w, n.Params)
		w.nodes(n.Lower, n.Upper)
		each(w, n.ContextBounds)
	case *Template:
		each(w, n.Parents)
		each(w, n.Derives)
		if n.Self != nil {
			w.nodes(n.Self)
		}
		each(w, n.Body)
	case *Parent:
		w.nodes(n.Type)
		each(w, n.Args)
	}
}
