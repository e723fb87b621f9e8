package resolve

import (
	"slices"
	"strings"

	"zrepl/lang/eval/ir"
	"zrepl/lang/parser/ast"
)

// signature is what a method takes. Its result is the type of its symbol.
type signature struct {
	typeParams []*symbol
	lists      []parameterList
	params     []*parameter // those of all lists, in order
	proofs     []proof
	scope      *scope // holds the parameters
}

type parameterList struct {
	params   []*parameter
	implicit bool
	using    bool // only an argument list that says `using` can fill it
	tags     bool // it holds only tags, which users never write out unless with `using`
}

type parameter struct {
	*symbol      // as the body sees it
	typ     *typ // of one argument
	index   int

	repeated     bool
	method       *symbol
	defaultValue ast.Expr     // the default
	copies       *symbol      // of a copy method: the member that is the default
	defaultCode  *ir.Function // computes the default from the parameters before this one
}

func (r *Resolver) signatureOf(sym *symbol) *signature {
	if sym.signature != nil {
		return sym.signature
	}
	if sym.kind == constructorSymbol {
		return r.constructorSignature(sym)
	}
	if sym.synthesize != nil {
		sym.synthesize()
		return sym.signature
	}
	def := r.syntax(sym).(*ast.DefDef)
	s := r.codeScope(sym)
	sym.signature = &signature{scope: s, typeParams: declareTypeParams(def.TypeParams, s)}
	bounded, lists := def.TypeParams, def.Params
	if ext := sym.extension; ext != nil {
		sym.signature.typeParams = append(sym.signature.typeParams, declareTypeParams(ext.TypeParams, s)...)
		bounded = slices.Concat(ext.TypeParams, bounded)
		lists = slices.Concat([]*ast.ParamList{{List: []*ast.Param{ext.Receiver}}}, ext.Using, lists)
		if own := 1 + len(ext.Using); ast.RightAssociative(sym.name) && own < len(lists) {
			lists[0], lists[own] = lists[own], lists[0]
		}
	}
	r.addParameters(sym, withEvidence(lists, bounded))
	if sym.extension != nil {
		s.extending = sym.signature.params[0].symbol
		s.extending.extension = sym.extension
	}
	return sym.signature
}

// codeScope returns a scope for the code of a method or lazy val.
func (r *Resolver) codeScope(sym *symbol) *scope {
	s := r.scopeOf(sym).nest()
	s.deferred, s.method = sym, nil
	if sym.file != nil {
		s.file = sym.file
	}
	if !sym.isLocal() && !s.library {
		s.within = strings.Replace(sym.path(), "#", ".", 1)
	}
	return s
}

func (r *Resolver) constructorSignature(sym *symbol) *signature {
	c := sym.owner
	s := r.header(c).nest()
	s.deferred, s.method = c.symbol, nil
	sym.signature = &signature{scope: s, typeParams: c.typeParams}
	lists := c.def.Params
	if def, isAuxiliary := r.syntax(sym).(*ast.DefDef); isAuxiliary {
		s.parent, lists = r.scopeOf(sym), def.Params
	}
	r.addParameters(sym, withEvidence(lists, c.def.TypeParams))
	return sym.signature
}

// withEvidence adds the implicit parameters that context bounds stand for.
func withEvidence(lists []*ast.ParamList, typeParams []*ast.TypeParam) []*ast.ParamList {
	evidence := &ast.ParamList{Implicit: true}
	for _, param := range typeParams {
		for _, bound := range param.ContextBounds {
			loc := ast.Loc{Span: bound.Pos()}
			applied := &ast.AppliedType{Loc: loc, Type: bound, Args: []ast.Type{&ast.NamedType{Loc: loc, Path: []string{param.Name}}}}
			evidence.List = append(evidence.List, &ast.Param{Loc: loc, Name: &ast.Ident{Loc: loc, Name: "_"}, Type: applied})
		}
	}
	if evidence.List == nil {
		return lists
	}
	if last := len(lists) - 1; last >= 0 && lists[last].Implicit {
		evidence.Loc, evidence.List, lists = lists[last].Loc, append(evidence.List, lists[last].List...), lists[:last]
	}
	return append(slices.Clip(lists), evidence)
}

func (r *Resolver) addParameters(method *symbol, lists []*ast.ParamList) {
	sig := method.signature
	for _, written := range lists {
		if r.noteProofs(sig, written) {
			continue
		}
		list := parameterList{implicit: written.Implicit}
		for _, node := range written.List {
			p := &parameter{index: len(sig.params), method: method, repeated: node.Repeated(), defaultValue: node.Default}
			if p.typ = r.typeFrom(node.Type, sig.scope); node.Type == nil {
				r.shortForm(sig.scope, node.Name.Span, "a parameter without a type", "write its type, as in `"+node.Name.Name+": Int`")
			}
			p.symbol = sig.scope.local(parameterName(node, written.Implicit), r.receivedType(p.typ, p.repeated))
			p.byName, p.node = node.ByName(), node
			if written.Implicit {
				p.flags = ast.Implicit
			}
			list.params, sig.params = append(list.params, p), append(sig.params, p)
		}
		list.using = strings.HasPrefix(strings.TrimLeft(written.Span.Text(), "( \t\r\n"), "using") && list.implicit
		list.tags = list.implicit && !slices.ContainsFunc(list.params, func(p *parameter) bool { return !r.isTag(p.typ) })
		sig.lists = append(sig.lists, list)
	}
}

// parameterName gives a name that nobody can write to an implicit parameter that has none.
func parameterName(node *ast.Param, implicit bool) *ast.Ident {
	if implicit && node.Name.Name == "_" {
		return &ast.Ident{Loc: node.Loc, Name: hiddenPrefix + node.Type.Pos().String()}
	}
	return node.Name
}

// receivedType returns the type that a parameter has within its method.
func (r *Resolver) receivedType(t *typ, repeated bool) *typ {
	if repeated {
		return &typ{class: r.class(seqClass), args: []*typ{t}}
	}
	return t
}

// simpleSignature is that of a synthetic method with at most one list of plain parameters.
func (r *Resolver) simpleSignature(s *scope, params ...*typ) *signature {
	sig := &signature{scope: s.nest()}
	for i, t := range params {
		sig.params = append(sig.params, &parameter{symbol: sig.scope.local(&ast.Ident{Name: "value"}, t), typ: t, index: i})
	}
	if params != nil {
		sig.lists = []parameterList{{params: sig.params}}
	}
	return sig
}

func (sig *signature) variables() []*ir.Var {
	return mapped(sig.params, func(p *parameter) *ir.Var { return p.variable })
}

// defaulted returns the parameter whose default serves p: itself, or one that it overrides. It is nil if none has one.
func (r *Resolver) defaulted(p *parameter) *parameter {
	for p.defaultValue == nil && p.copies == nil {
		if p.method == nil {
			return nil
		}
		parent := r.overridden(p.method)
		if parent == nil || !parent.isMethod() || p.index >= len(r.signatureOf(parent).params) {
			return nil
		}
		p = parent.signature.params[p.index]
	}
	return p
}

// defaultFunction returns the function that computes a default. That of a constructor takes no receiver.
func (r *Resolver) defaultFunction(p *parameter) *ir.Function {
	if p.defaultCode == nil {
		sig := p.method.signature
		host := p.method
		if host.kind == constructorSymbol {
			host = &symbol{static: host.owner.symbol.static, scope: sig.scope}
		}
		p.defaultCode = r.newFunction(host, p.method.path()+"$default$"+p.name, sig.variables()[:p.index])
		r.giveBody(p.defaultCode, p.method, func() ir.Expr {
			s := sig.scope.parent.nest()
			s.context = sig.scope.context
			for _, sym := range slices.Concat(sig.typeParams, mapped(sig.params[:p.index], func(p *parameter) *symbol { return p.symbol })) {
				s.names.add(sym)
			}
			return r.expr(p.defaultValue, s, p.typ).expr
		})
	}
	return p.defaultCode
}

func (p *parameter) isByName() bool { return p != nil && p.byName }
