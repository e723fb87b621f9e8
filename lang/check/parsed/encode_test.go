package parsed

import (
	"encoding/binary"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

// tableOf lays records out for find.
func tableOf(records map[uint64]string) []byte {
	var filed [buckets][]byte
	for _, key := range slices.Sorted(maps.Keys(records)) {
		bucket := binary.LittleEndian.AppendUint64(filed[key%buckets], key)
		filed[key%buckets] = append(binary.AppendUvarint(bucket, uint64(len(records[key]))), records[key]...)
	}
	offset := (buckets + 1) * offsetSize
	offsets := binary.LittleEndian.AppendUint32(nil, uint32(offset))
	for _, bucket := range filed {
		offset += len(bucket)
		offsets = binary.LittleEndian.AppendUint32(offsets, uint32(offset))
	}
	return append(offsets, slices.Concat(filed[:]...)...)
}

// encoder writes what a decoder reads.
type encoder struct {
	record []byte
	span   source.Span
	latest int32
}

func encode(stmts []ast.Stmt, span source.Span) string {
	e := encoder{span: span, latest: span.Start}
	e.value(reflect.ValueOf(stmts))
	return string(e.record)
}

func (e *encoder) unsigned(n uint64) { e.record = binary.AppendUvarint(e.record, n) }

func (e *encoder) signed(n int64) { e.record = binary.AppendVarint(e.record, n) }

func (e *encoder) value(v reflect.Value) {
	switch v.Kind() {
	case reflect.Interface:
		number := slices.IndexFunc(nodes[:], func(node ast.Node) bool { return reflect.TypeOf(node) == v.Elem().Type() })
		if number < 0 {
			panic(v.Elem().Type().String() + " is missing from nodes, in decode.go")
		}
		e.unsigned(uint64(number))
		e.value(v.Elem())
	case reflect.Pointer:
		e.fields(v.Elem())
	case reflect.Struct:
		e.fields(v)
	case reflect.Slice:
		e.unsigned(uint64(v.Len()))
		for _, element := range v.Seq2() {
			e.value(element)
		}
	case reflect.String:
		e.text(v.String())
	case reflect.Bool:
	case reflect.Int64:
		e.signed(v.Int())
	case reflect.Float64:
		e.unsigned(math.Float64bits(v.Float()))
	default:
		e.unsigned(v.Uint())
	}
}

func (e *encoder) fields(v reflect.Value) {
	if loc, isLoc := v.Interface().(ast.Loc); isLoc {
		e.signed(int64(loc.Span.Start - e.latest))
		e.unsigned(uint64(loc.Span.End - loc.Span.Start))
		e.latest = loc.Span.Start
		return
	}
	var present uint64
	var fields []reflect.Value
	for i := range v.NumField() {
		if field := v.Field(i); !field.IsZero() || field.CanFloat() && math.Signbit(field.Float()) {
			present, fields = present|1<<i, append(fields, field)
		}
	}
	e.unsigned(present)
	for _, field := range fields {
		e.value(field)
	}
}

func (e *encoder) text(text string) {
	if strings.HasPrefix(e.span.File.Text[e.latest:e.span.End], text) {
		e.signed(-int64(len(text)))
		return
	}
	e.signed(int64(len(text)))
	e.record = append(e.record, text...)
}
