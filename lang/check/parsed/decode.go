package parsed

import (
	"math"
	"reflect"

	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

// nodes numbers the types that a Stmt, an Expr, a Pattern or a Type can be.
var nodes = [...]ast.Node{
	(*ast.Package)(nil), (*ast.Import)(nil), (*ast.Bind)(nil), (*ast.ValDef)(nil), (*ast.DefDef)(nil),
	(*ast.TypeDef)(nil), (*ast.ClassDef)(nil), (*ast.GivenDef)(nil), (*ast.Extension)(nil), (*ast.Ident)(nil),
	(*ast.Literal)(nil), (*ast.Interpolation)(nil), (*ast.This)(nil), (*ast.Super)(nil), (*ast.Select)(nil),
	(*ast.Apply)(nil), (*ast.TypeApply)(nil), (*ast.Infix)(nil), (*ast.Prefix)(nil), (*ast.Assign)(nil),
	(*ast.Tuple)(nil), (*ast.Typed)(nil), (*ast.Splat)(nil), (*ast.Eta)(nil), (*ast.Lambda)(nil),
	(*ast.CaseLambda)(nil), (*ast.Block)(nil), (*ast.If)(nil), (*ast.While)(nil), (*ast.For)(nil),
	(*ast.Match)(nil), (*ast.Try)(nil), (*ast.Throw)(nil), (*ast.Return)(nil), (*ast.New)(nil),
	(*ast.WildcardPattern)(nil), (*ast.VarPattern)(nil), (*ast.StablePattern)(nil), (*ast.TypedPattern)(nil),
	(*ast.BindPattern)(nil), (*ast.AltPattern)(nil), (*ast.TuplePattern)(nil), (*ast.ExtractPattern)(nil),
	(*ast.RestPattern)(nil), (*ast.InterpolationPattern)(nil), (*ast.NamedType)(nil), (*ast.AppliedType)(nil),
	(*ast.FuncType)(nil), (*ast.TupleType)(nil), (*ast.InfixType)(nil), (*ast.ByNameType)(nil),
	(*ast.RepeatedType)(nil), (*ast.WildcardType)(nil), (*ast.SingletonType)(nil), (*ast.LiteralType)(nil),
	(*ast.ProjectionType)(nil), (*ast.RefinedType)(nil), (*ast.LambdaType)(nil),
}

var locType = reflect.TypeFor[ast.Loc]()

// reader takes bytes and numbers off the front of a string.
type reader struct{ rest string }

func (r *reader) take(size int) (taken string) {
	taken, r.rest = r.rest[:size], r.rest[size:]
	return taken
}

// unsigned reads what binary.AppendUvarint wrote.
func (r *reader) unsigned() (n uint64) {
	for shift := 0; ; shift += 7 {
		b := r.take(1)[0]
		if n |= uint64(b&0x7f) << shift; b < 0x80 {
			return n
		}
	}
}

// signed reads what binary.AppendVarint wrote.
func (r *reader) signed() int64 {
	n := r.unsigned()
	return int64(n>>1) ^ -int64(n&1)
}

// decoder builds a tree by following its Go types. Each place in the text is written as its distance from the
// start of the latest node, so a record holds wherever its text has moved to.
type decoder struct {
	reader
	file   *source.File
	latest int
}

func decode(record string, span source.Span) (stmts []ast.Stmt) {
	d := decoder{reader{record}, span.File, int(span.Start)}
	d.fill(reflect.ValueOf(&stmts).Elem())
	return stmts
}

func (d *decoder) fill(v reflect.Value) {
	switch v.Kind() {
	case reflect.Interface:
		node := reflect.New(reflect.TypeOf(nodes[d.unsigned()]).Elem())
		d.fields(node.Elem())
		setNode(v.Addr().Interface(), node.Interface())
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		d.fields(v.Elem())
	case reflect.Struct:
		d.fields(v)
	case reflect.Slice:
		size := int(d.unsigned())
		v.Grow(size)
		v.SetLen(size)
		v.SetCap(size)
		for i := range size {
			d.fill(v.Index(i))
		}
	case reflect.String:
		v.SetString(d.text())
	case reflect.Bool:
		v.SetBool(true)
	case reflect.Int64:
		v.SetInt(d.signed())
	case reflect.Float64:
		v.SetFloat(math.Float64frombits(d.unsigned()))
	default:
		v.SetUint(d.unsigned())
	}
}

// setNode spares reflection from checking, method by method, that a node implements an interface.
func setNode(field, node any) {
	switch field := field.(type) {
	case *ast.Stmt:
		*field = node.(ast.Stmt)
	case *ast.Expr:
		*field = node.(ast.Expr)
	case *ast.Pattern:
		*field = node.(ast.Pattern)
	case *ast.Type:
		*field = node.(ast.Type)
	}
}

// fields reads a bit for each field of a struct that is not zero, and then those fields.
func (d *decoder) fields(v reflect.Value) {
	if v.Type() == locType {
		d.latest += int(d.signed())
		v.Addr().Interface().(*ast.Loc).Span = d.file.Span(d.latest, d.latest+int(d.unsigned()))
		return
	}
	for i, present := 0, d.unsigned(); present != 0; i, present = i+1, present>>1 {
		if present&1 != 0 {
			d.fill(v.Field(i))
		}
	}
}

// text reads a length. A negative one is of a string that starts where the latest node does; any other string follows.
func (d *decoder) text() string {
	size := int(d.signed())
	if size < 0 {
		return d.file.Text[d.latest:][:-size]
	}
	return d.take(size)
}
