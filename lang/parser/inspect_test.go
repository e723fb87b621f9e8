package parser_test

import (
	"reflect"
	"testing"

	"zrepl/lang/parser"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

// TestInspectReachesEveryNode fails when a node or a field is added to the tree and not to ast.Inspect.
func TestInspectReachesEveryNode(t *testing.T) {
	for _, example := range validExamples(t) {
		tree, err := parser.Parse(source.NewFile("test.z", example.Program))
		if err != nil {
			t.Fatal(err)
		}
		visited := map[ast.Node]bool{}
		ast.Inspect(tree, func(node ast.Node) bool {
			visited[node] = true
			return true
		})
		eachHeldNode(reflect.ValueOf(tree), func(node ast.Node) {
			if !visited[node] {
				t.Errorf("%s: Inspect misses the %T `%s`", example.Name, node, node.Pos().Text())
			}
		})
	}
}

// eachHeldNode finds the statements, expressions, patterns and types below a value.
func eachHeldNode(v reflect.Value, found func(ast.Node)) {
	switch v.Kind() {
	case reflect.Interface, reflect.Pointer:
		if v.Kind() == reflect.Interface && !v.IsNil() {
			found(v.Interface().(ast.Node))
		}
		eachHeldNode(v.Elem(), found)
	case reflect.Slice:
		for i := range v.Len() {
			eachHeldNode(v.Index(i), found)
		}
	case reflect.Struct:
		if v.Type() != reflect.TypeFor[ast.Loc]() {
			for i := range v.NumField() {
				eachHeldNode(v.Field(i), found)
			}
		}
	}
}
