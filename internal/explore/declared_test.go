package explore

import (
	"cmp"
	"encoding/json"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A search misses the orders that depend on state whose use a native does not declare first. So this reads the
// library's Go. State is a field that some function changes, of a type that a program or a run can hold. A function
// that uses state before it calls Touch, or one of its kin, must be a helper whose callers do.
//
// testdata/undeclared.txt lists the types that are exempt, each with the reason.
func TestNativesDeclareStateBeforeUsingIt(t *testing.T) {
	t.Parallel()
	exempt, needed := map[string]bool{}, map[string]bool{}
	for line := range strings.Lines(readFile(t, "testdata/undeclared.txt")) {
		exempt[strings.Fields(line)[0]] = true
	}
	files := token.NewFileSet()
	for _, p := range loadLibrary(t, files) {
		for _, use := range p.undeclaredUses() {
			if needed[use.owner] = true; !exempt[use.owner] {
				t.Errorf("%s: the state of a %s is used before that is declared", files.Position(use.at), use.owner)
			}
		}
	}
	for owner := range exempt {
		if !needed[owner] {
			t.Errorf("%s needs no exemption", owner)
		}
	}
}

type goPackage struct {
	types.Info
	files []*ast.File
}

func loadLibrary(t *testing.T, files *token.FileSet) (library []*goPackage) {
	t.Helper()
	listing, err := exec.Command("go", "list", "-export", "-deps", "-json=ImportPath,Dir,GoFiles,Export", "zrepl/lang/library/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	exports := map[string]string{}
	config := types.Config{Importer: importer.ForCompiler(files, "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })}
	for decoder := json.NewDecoder(strings.NewReader(string(listing))); decoder.More(); {
		var listed struct {
			ImportPath, Dir, Export string
			GoFiles                 []string
		}
		if err := decoder.Decode(&listed); err != nil {
			t.Fatal(err)
		}
		if exports[listed.ImportPath] = listed.Export; !strings.HasPrefix(listed.ImportPath, "zrepl/lang/library") {
			continue
		}
		p := &goPackage{Info: types.Info{
			Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		}}
		for _, name := range listed.GoFiles {
			file, err := parser.ParseFile(files, filepath.Join(listed.Dir, name), nil, parser.SkipObjectResolution)
			if err != nil {
				t.Fatal(err)
			}
			p.files = append(p.files, file)
		}
		if _, err := config.Check(listed.ImportPath, files, p.files, &p.Info); err != nil {
			t.Fatal(err)
		}
		library = append(library, p)
	}
	return library
}

func (p *goPackage) inspect(visit func(ast.Node)) {
	for _, file := range p.files {
		for node := range ast.Preorder(file) {
			visit(node)
		}
	}
}

// callee returns the function that a call names, or nil.
func (p *goPackage) callee(call *ast.CallExpr) *types.Func {
	function := call.Fun
	if generic, ok := function.(*ast.IndexExpr); ok {
		function = generic.X
	}
	name, _ := function.(*ast.Ident)
	if selector, ok := function.(*ast.SelectorExpr); ok {
		name = selector.Sel
	}
	if f, ok := p.Uses[name].(*types.Func); ok {
		return f.Origin()
	}
	return nil
}

// heldFields returns those of the types that become values, or the state of a run, each with the name of its type.
func (p *goPackage) heldFields() map[types.Object]string {
	fields := map[types.Object]string{}
	p.inspect(func(node ast.Node) {
		call, ok := node.(*ast.CallExpr)
		if !ok || p.callee(call) == nil {
			return
		}
		var held types.Type
		switch p.callee(call).FullName() {
		case "zrepl/runtime.Of":
			held = p.TypeOf(call.Args[0])
		case "zrepl/lang/eval/vm.State":
			held = p.TypeOf(call)
		}
		if pointer, ok := held.(*types.Pointer); ok {
			if record, ok := pointer.Elem().Underlying().(*types.Struct); ok {
				for field := range record.Fields() {
					fields[field] = types.TypeString(pointer.Elem(), (*types.Package).Name)
				}
			}
		}
	})
	return fields
}

// newVariables returns those that start as a new object, which no other fiber has yet.
func (p *goPackage) newVariables() map[types.Object]bool {
	fresh := map[types.Object]bool{}
	p.inspect(func(node ast.Node) {
		if assign, ok := node.(*ast.AssignStmt); ok && assign.Tok == token.DEFINE && len(assign.Lhs) == len(assign.Rhs) {
			for i, value := range assign.Rhs {
				text := types.ExprString(value)
				fresh[p.Defs[assign.Lhs[i].(*ast.Ident)]] = strings.HasPrefix(text, "new(") || strings.HasSuffix(text, "}")
			}
		}
	})
	delete(fresh, nil)
	return fresh
}

// state returns a function that gives the name of the type whose state a node is, or nothing.
func (p *goPackage) state() func(ast.Node) string {
	held, fresh, changed := p.heldFields(), p.newVariables(), map[types.Object]string{}
	fieldOf := func(node ast.Node) types.Object {
		selector, ok := node.(*ast.SelectorExpr)
		if !ok {
			return nil
		}
		if base, _ := selector.X.(*ast.Ident); fresh[p.Uses[base]] {
			return nil
		}
		return p.Uses[selector.Sel]
	}
	change := func(target ast.Expr) {
		for node := range ast.Preorder(target) {
			if field := fieldOf(node); field != nil && node.Pos() == target.Pos() {
				changed[field] = held[field]
				return
			}
		}
	}
	p.inspect(func(node ast.Node) {
		switch statement := node.(type) {
		case *ast.AssignStmt:
			for _, target := range statement.Lhs {
				change(target)
			}
		case *ast.IncDecStmt:
			change(statement.X)
		}
	})
	return func(node ast.Node) string { return changed[fieldOf(node)] }
}

type stateUse struct {
	at    token.Pos
	owner string
}

// summary is what a function does up to its first declaration, if it makes one.
type summary struct {
	undeclared []stateUse
	declares   bool
	isCalled   bool
}

// undeclaredUses returns those of the functions that the package never calls itself, as it does not call a native.
func (p *goPackage) undeclaredUses() (uses []stateUse) {
	stateOf, bodies, summaries := p.state(), map[*types.Func]ast.Node{}, map[ast.Node]*summary{}
	p.inspect(func(node ast.Node) {
		if function, ok := node.(*ast.FuncDecl); ok {
			bodies[p.Defs[function.Name].(*types.Func)] = function
		}
	})
	var summarise func(function ast.Node) *summary
	summarise = func(function ast.Node) *summary {
		if summaries[function] != nil {
			return summaries[function]
		}
		s := new(summary)
		summaries[function] = s
		for _, node := range inOrderOfEvaluation(function) {
			var inner summary
			switch node := node.(type) {
			case *ast.FuncLit:
				summarise(node).isCalled = s.declares
			case *ast.CallExpr:
				callee := p.callee(node)
				if body := bodies[callee]; body != nil {
					summarise(body).isCalled, inner = true, *summarise(body)
				}
				inner.declares = inner.declares || callee != nil && strings.HasPrefix(callee.Name(), "Touch")
			case *ast.SelectorExpr:
				if owner := stateOf(node); owner != "" {
					inner.undeclared = []stateUse{{node.Pos(), owner}}
				}
			}
			if !s.declares {
				s.undeclared, s.declares = append(s.undeclared, inner.undeclared...), inner.declares
			}
		}
		return s
	}
	for _, file := range p.files {
		for _, declaration := range file.Decls {
			summarise(declaration)
		}
	}
	for _, s := range summaries {
		if !s.isCalled {
			uses = append(uses, s.undeclared...)
		}
	}
	slices.SortFunc(uses, func(a, b stateUse) int { return cmp.Compare(a.at, b.at) })
	return slices.Compact(uses)
}

// inOrderOfEvaluation returns the nodes of a function, each after its parts. It does not enter nested functions.
func inOrderOfEvaluation(function ast.Node) (nodes []ast.Node) {
	ast.Inspect(function, func(node ast.Node) bool {
		if node == nil || node == function {
			return true
		}
		nodes = append(nodes, node)
		_, isNested := node.(*ast.FuncLit)
		return !isNested
	})
	slices.SortStableFunc(nodes, func(a, b ast.Node) int { return cmp.Compare(a.End(), b.End()) })
	return nodes
}
