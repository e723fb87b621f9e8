package parser_test

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"time"

	"zrepl/lang/parser/ast"
)

// printTree prints each top-level statement on a line, as (Kind children...). Empty fields are left out.
func printTree(file *ast.File) string {
	var lines []string
	for _, stmt := range file.Stmts {
		lines = append(lines, printValue(reflect.ValueOf(stmt)))
	}
	return strings.Join(lines, "\n")
}

func printValue(v reflect.Value) string {
	switch n := v.Interface().(type) {
	case *ast.Ident:
		return n.Name
	case *ast.VarPattern:
		return "?" + n.Name
	case *ast.WildcardPattern:
		return "_"
	case *ast.NamedType:
		return ":" + strings.Join(n.Path, ".")
	case *ast.Literal:
		return printLiteral(n)
	case *ast.Args:
		if !n.Using {
			return printValue(v.Elem().FieldByName("List"))
		}
	case ast.Arg:
		if n.Name == nil {
			return printValue(v.FieldByName("Value"))
		}
	case ast.Flags:
		return fmt.Sprintf("flags=%#x", uint16(n))
	case ast.ClassKind:
		return [...]string{"class", "trait", "object", "package-object", "enum", "enum-case"}[n]
	case ast.EnumeratorKind:
		return [...]string{"generator", "alias", "guard"}[n]
	case string:
		return strconv.Quote(n)
	}
	switch v.Kind() {
	case reflect.Interface, reflect.Pointer:
		return printValue(v.Elem())
	case reflect.Slice:
		var elems []string
		for i := range v.Len() {
			elems = append(elems, printValue(v.Index(i)))
		}
		return "[" + strings.Join(elems, " ") + "]"
	}
	return printStruct(v)
}

func printStruct(v reflect.Value) string {
	parts := []string{v.Type().Name()}
	for i := range v.NumField() {
		switch name, field := v.Type().Field(i).Name, v.Field(i); {
		case name == "Loc" || field.IsZero() || field.Kind() == reflect.Slice && field.Len() == 0:
		case field.Kind() == reflect.Bool:
			parts = append(parts, strings.ToLower(name))
		default:
			parts = append(parts, printValue(field))
		}
	}
	return "(" + strings.Join(parts, " ") + ")"
}

func printLiteral(n *ast.Literal) string {
	switch n.Kind {
	case ast.UnitLit:
		return "()"
	case ast.NullLit:
		return "null"
	case ast.BoolLit:
		return fmt.Sprint(n.Bool)
	case ast.IntLit:
		return fmt.Sprint(n.Int)
	case ast.LongLit:
		return fmt.Sprint(n.Int, "L")
	case ast.FloatLit:
		return fmt.Sprint(n.Float, "f")
	case ast.DoubleLit:
		return fmt.Sprint(n.Float, "d")
	case ast.CharLit:
		return fmt.Sprintf("%U", n.Int)
	case ast.DurationLit:
		return time.Duration(n.Int).String()
	}
	return strconv.Quote(n.Text)
}
