package resolve

import (
	"cmp"
	"io/fs"
	"strings"

	"zrepl/lang/check/index"
	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

// Library classes that only some programs need.
const (
	seqClass      = "scala.Seq"
	tagClass      = "scala.reflect.ClassTag"
	arrayClass    = "scala.Array"
	orderingClass = "scala.math.Ordering"
)

// Resolver resolves the units of one program or session. It holds no state of a run, and one goroutine must own it.
type Resolver struct {
	Sites *ir.Sites
	// Reached, if set, is given the path of each member that code is linked to, and of each type that the user's
	// code names.
	Reached func(path string)

	modules []vm.Module
	library *index.Index
	cache   *Cache
	known   struct {
		any, nothing, null, product, function, tuple, text, effect *class
		scalars                                                    [rt.KindRef]*class
	}
	root         *class
	rootScope    *scope
	libraryScope *scope
	files        map[*index.File]*scope  // see fileScope
	bodies       map[*index.Entry]*scope // see entryScope
	named        map[string]*class       // see class
	classes      map[*ir.Class]*class    // those that running code knows
	makers       map[string]*ir.Function // see throwNew
	callees      map[source.Span]*symbol // see Signature

	top             topLevel
	next            mark            // where the next top-level statement goes
	globals         int             // counts the slots for static values
	anonymous       map[*class]int  // counts the anonymous classes within each outermost class
	opaques         []*symbol       // whose companions hold methods for values that do not know their type
	implicitHomes   []*class        // the user's classes whose companions hold implicits
	hasConversions  bool            // the user has defined an implicit conversion
	delaysReceivers bool            // the user has defined an enrichment that takes its receiver by name
	userNames       map[string]bool // see isDefinedAnywhere
	libraryNames    map[string]bool // see namesInLibrary
	pass            *pass           // nil between calls of Resolve
}

// New returns a resolver for the given library. The cache may be nil, or one that other resolvers have filled.
func New(modules []vm.Module, cache *Cache) *Resolver {
	cache = cmp.Or(cache, &Cache{})
	if cache.library == nil {
		cache.library = index.New(mapped(modules, func(m vm.Module) fs.FS { return m.Sources })...)
		cache.trees = map[source.Span][]ast.Stmt{}
	}
	r := &Resolver{
		Sites: &ir.Sites{}, modules: modules,
		library: cache.library, cache: cache,
		files: map[*index.File]*scope{}, bodies: map[*index.Entry]*scope{}, named: map[string]*class{},
		classes: map[*ir.Class]*class{}, makers: map[string]*ir.Function{}, anonymous: map[*class]int{},
		userNames: map[string]bool{}, callees: map[source.Span]*symbol{}, top: topLevel{versions: map[key][]*history{}},
	}
	r.root = r.newClass(&symbol{kind: packageSymbol, static: true}, ast.PackageObject, nil)
	r.rootScope = &scope{class: r.root, context: context{library: true, static: true}}
	r.libraryScope = r.withPredefined(r.rootScope)

	// From the outside in: the short forms, the root package, Scala's own imports, and the top level.
	user := r.importingAll(r.importingAll(&scope{names: &table{}, context: r.rootScope.context}, "zio.ZIO", true), "zio", true)
	user = r.withPredefined(&scope{parent: user, class: r.root, context: user.context})
	r.next = mark{position: 1, imports: &scope{parent: user, top: true, context: context{static: true}}}

	r.findKnownClasses()
	return r
}

func (r *Resolver) findKnownClasses() {
	k := &r.known
	k.any = r.class("scala.Any")
	k.nothing, k.null, k.product = r.class("scala.Nothing"), r.class("scala.Null"), r.class("scala.Product")
	k.function, k.tuple = r.class("scala.Function"), r.class("scala.Tuple")
	k.text, k.effect = r.class("java.lang.String"), r.class("zio.ZIO")
	for kind, name := range scalarNames() {
		k.scalars[kind] = r.class(name)
	}
	// Nearly every program needs these, and this is the time when its text is still being parsed.
	r.declarations(k.effect)
	r.declarations(r.class("zio.ZIO$"))
}

func (r *Resolver) withPredefined(s *scope) *scope {
	for _, path := range [...]string{"java.lang", "scala", "scala.Predef"} {
		s = r.importingAll(s, path, false)
	}
	return s
}

// Class implements ir.Linker.
func (r *Resolver) Class(name string) *ir.Class { return r.layout(r.class(name)) }

// class returns a library class by name. One that no module declares has no members but those of scala.Any.
func (r *Resolver) class(name string) *class {
	if c := r.named[name]; c != nil {
		return c
	}
	path, isObject := strings.CutSuffix(name, "$")
	var c *class
	if ref := r.lookupPath(r.rootScope, strings.Split(path, "."), namespace(!isObject)); ref.found() && isObject {
		c = ref.symbols[0].class
	} else if ref.found() {
		c = r.symbolType(ref.symbols[0], nil).classOrNil()
	}
	if c == nil {
		c = r.newClass(&symbol{name: path[strings.LastIndexByte(path, '.')+1:], kind: classSymbol, scope: r.libraryScope, static: true}, ast.Trait, nil)
		c.Name, c.path, c.BinaryName, c.scalar = name, path, name, scalarKind(name)
		c.library, c.native, c.entries = true, true, []*index.Entry{}
	}
	r.named[name] = c
	return c
}

// Static implements ir.Linker.
func (r *Resolver) Static(path string, args []ir.Expr) ir.Expr {
	c := call{scope: r.libraryScope, linking: true}
	if len(args) > 0 {
		c.lists = []argumentList{listOf(mapped(args, func(arg ir.Expr) typed { return typed{expr: arg} })...)}
	}
	return r.callStatic(path, c).expr
}

// callStatic applies a library path, whatever the caller's scope calls it.
func (r *Resolver) callStatic(path string, c call) typed {
	parts := strings.Split(path, ".")
	last := len(parts) - 1
	h, ok := r.pathHolder(r.rootScope, parts[:last])
	if c.name = parts[last]; !ok {
		return r.reject(c, source.Errorf(c.span, "zrepl does not support `%s`", path))
	}
	if ref := r.memberOf(h, r.libraryScope, c.name, terms); ref.found() {
		return r.use(ref, c)
	}
	if c.lists == nil {
		c.lists = []argumentList{{}}
	}
	return r.callMember(h, c)
}

// site numbers a place in the user's code. The library has no sites.
func (r *Resolver) site(s *scope, span source.Span, operator string) site {
	if s.library || span.File == nil {
		return 0
	}
	return r.Sites.Add(ir.Origin{Span: span, Operator: operator, Within: cmp.Or(s.within, "main")})
}

// Cache holds what has been indexed and parsed of the library, which is most of the cost of a short program.
// Resolvers of the same modules may share one, if only one works at a time. The zero Cache is empty.
type Cache struct {
	library *index.Index
	trees   map[source.Span][]ast.Stmt
}
