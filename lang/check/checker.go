package check

import (
	"cmp"
	"io/fs"
	"strconv"
	"strings"

	"zrepl/lang/check/index"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
	"zrepl/lang/types"
)

// Checker checks the units of one program or session. One goroutine must own it.
type Checker struct {
	*types.Universe
	// Reached, if set, is told of each library symbol that checked code names.
	Reached func(*types.Symbol)

	library *index.Index
	cache   *Cache
	known   knownTypes
	byPath  map[string]*types.Symbol // see class

	root         *types.Symbol
	rootScope    *scope
	libraryScope *scope
	fileScopes   map[*index.File]*scope
	bodyScopes   map[*index.Entry]*scope

	top       topLevel
	next      topMark // where the next top-level statement goes
	unit      *unitState
	problems  *problems                    // of the latest unit
	faults    *problems                    // of the library
	captured  map[*types.Symbol]types.Type // see receiverType
	anonymous map[*types.Symbol]int        // counts the anonymous classes within each outermost class

	cursor *cursor // see inspect

	scala3   map[*source.File]bool // the files that are known to be in that dialect
	before37 map[*source.File]bool // those that name a Scala 3 older than 3.7

	current     *scope          // of the code being checked, which decides what opaque aliases mean
	open        *openVar        // see settle
	inferred    []*types.Symbol // see inferRecursively
	guessing    int             // counts the recursive definitions whose types are only assumed so far
	searches    []types.Type    // the implicits that are being searched for, outermost first
	searchSteps int             // see beginSearch
	untyped     int             // counts the reports of a parameter whose type is not known
}

// knownTypes are those that the language's own rules mention.
type knownTypes struct {
	unit, boolean, text, throwable *types.Named
	numbers                        []*types.Named // see rank
	effect                         *types.Symbol
}

// Cache holds what has been indexed and parsed of the library, which is most of the cost of a short program.
// Checkers of the same library may share one, if only one works at a time. The zero Cache is empty.
type Cache struct {
	library *index.Index
	trees   map[source.Span][]ast.Stmt
}

// New returns a checker for a library of .z files. The cache may be nil, or one that other checkers have filled.
func New(sources []fs.FS, cache *Cache) *Checker {
	cache = cmp.Or(cache, &Cache{})
	if cache.library == nil {
		cache.library, cache.trees = index.New(sources...), map[source.Span][]ast.Stmt{}
	}
	c := &Checker{
		Universe: &types.Universe{}, library: cache.library, cache: cache, unit: &unitState{}, problems: &problems{}, faults: &problems{},
		byPath: map[string]*types.Symbol{}, fileScopes: map[*index.File]*scope{}, bodyScopes: map[*index.Entry]*scope{},
		captured:  map[*types.Symbol]types.Type{},
		anonymous: map[*types.Symbol]int{}, scala3: map[*source.File]bool{}, before37: map[*source.File]bool{}, top: topLevel{versions: map[nameKey][]*history{}},
	}
	c.SeesThrough = c.seesThrough
	c.root = c.newTemplate(&types.Symbol{Kind: types.Package, Flags: types.Static | types.Library}, &definition{}, nil)
	c.rootScope = &scope{class: c.root, context: context{library: true, static: true, problems: c.faults}}
	c.libraryScope = c.withPredefined(c.rootScope)
	c.findKnownTypes()

	// From the outside in: the short forms, the root package, Scala's own imports, and the top level.
	user := c.importingAll(c.importingAll(&scope{names: &types.Table{}, context: c.rootScope.context}, "zio.ZIO", true), "zio", true)
	user = c.withPredefined(&scope{parent: user, class: c.root, context: user.context})
	c.next = topMark{position: 1, imports: &scope{parent: user, top: true, context: context{static: true, problems: c.problems}}}
	return c
}

func (c *Checker) findKnownTypes() {
	plain := func(path string) *types.Named { return &types.Named{Sym: c.class(path)} }
	c.Any, c.AnyRef, c.AnyVal = plain("scala.Any"), plain("scala.AnyRef"), plain("scala.AnyVal")
	c.Nothing, c.Null = plain("scala.Nothing"), plain("scala.Null")
	k := &c.known
	k.unit, k.boolean = plain("scala.Unit"), plain("scala.Boolean")
	k.text, k.throwable, k.effect = plain("java.lang.String"), plain("java.lang.Throwable"), c.class("zio.ZIO")
	for _, name := range [...]string{"Byte", "Short", "Char", "Int", "Long", "Float", "Double", "math.BigInt", "math.BigDecimal"} {
		k.numbers = append(k.numbers, plain("scala."+name))
	}
	// Nearly every program needs these, and this is the time when its text is still being parsed.
	k.effect.Declared()
	k.effect.Companion.Declared()
}

func (c *Checker) withPredefined(s *scope) *scope {
	for _, path := range [...]string{"java.lang", "scala", "scala.Predef"} {
		s = c.importingAll(s, path, false)
	}
	return s
}

// Types implements typed.Program.
func (c *Checker) Types() *types.Universe { return c.Universe }

// Lookup implements typed.Program.
func (c *Checker) Lookup(path string, space types.Namespace) []*types.Symbol {
	found := c.lookupPath(c.rootScope, strings.Split(path, "."), space).symbols
	if len(found) == 1 && found[0].Kind == types.Alias {
		meaning := c.TypeOfSymbol(found[0], nil)
		if lambda, ok := meaning.(*types.Lambda); ok {
			meaning = lambda.Body
		}
		if class := c.ClassOf(meaning); class != nil {
			return []*types.Symbol{class}
		}
	}
	return found
}

// class returns a class that the library must have.
func (c *Checker) class(path string) *types.Symbol {
	class := c.byPath[path]
	if class == nil {
		class = c.Lookup(path, types.Types)[0]
		c.byPath[path] = class
	}
	return class
}

// applied returns a library class with its arguments.
func (c *Checker) applied(path string, args ...types.Type) types.Type {
	return &types.Named{Sym: c.class(path), Args: args}
}

// maxArity is the most parameters that a function type can have, and the most items of a tuple type.
const maxArity = 22

// ofArity returns one of a family of classes such as Function2, or Invalid if the library has none so large.
func (c *Checker) ofArity(family string, arity int, args []types.Type) types.Type {
	path := "scala." + family + strconv.Itoa(arity)
	if c.byPath[path] == nil && c.Lookup(path, types.Types) == nil {
		return types.Invalid{}
	}
	return c.applied(path, args...)
}

func (c *Checker) functionType(params []types.Type, result types.Type) types.Type {
	return c.ofArity("Function", len(params), append(params[:len(params):len(params)], result))
}

func (c *Checker) tupleType(items []types.Type) types.Type {
	return c.ofArity("Tuple", len(items), items)
}

func (c *Checker) sequenceType(element types.Type) types.Type {
	return c.applied("scala.collection.immutable.Seq", element)
}

// baseWith returns t as an instance of the nearest of its ancestors that has a flag, or nil.
func (c *Checker) baseWith(t types.Type, flag types.Flags) *types.Named {
	for _, part := range c.Parts(t) {
		if class := c.ClassOf(part); class != nil {
			for _, ancestor := range class.Linearization() {
				if ancestor.Has(flag) {
					return c.BaseType(part, ancestor)
				}
			}
		}
	}
	return nil
}

// effectOf returns t as a ZIO[R, E, A], or nil if it is no effect.
func (c *Checker) effectOf(t types.Type) *types.Named {
	if effect := c.BaseType(t, c.known.effect); effect != nil && effect.Args != nil {
		return effect
	}
	return nil
}

func (c *Checker) noteReached(sym *types.Symbol) {
	if c.Reached != nil && sym.Has(types.Library) && sym.Owner != nil {
		c.Reached(sym)
	}
}
