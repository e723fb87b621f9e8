package fingerprint

import (
	"reflect"
	"slices"
	"unsafe"

	rt "zrepl/runtime"
)

// plan says how to read a value of one type. It is made once, so that reading needs no reflection.
type plan struct {
	typ    reflect.Type
	size   uintptr
	fields []field // with those of nested structs and arrays spelled out
	// isDirect is set if an interface holds the value itself, in place of a pointer to it.
	isDirect bool
}

type field struct {
	kind         fieldKind
	offset, size uintptr
	typ          reflect.Type
	target       *plan // of what it points to, once that has been needed
	sample       any   // a nil pointer to its type, if it is selfWriting
}

type fieldKind uint8

const (
	bytesField fieldKind = iota
	valueField
	stringField
	pointerField
	sliceField
	interfaceField
	mapField
	constantField
	constantSliceField
	fiberRefField
	fiberNumberField
	selfWritingField
	unreadableField
)

type plans map[reflect.Type]*plan

func (all plans) of(typ reflect.Type) *plan {
	p := all[typ]
	if p == nil {
		p = &plan{typ: typ, size: typ.Size()}
		if p.add(typ, 0); typ.Kind() != reflect.Interface {
			p.isDirect = dataOf(reflect.Zero(typ).Interface()) == nil
		}
		all[typ] = p
	}
	return p
}

func (p *plan) add(typ reflect.Type, offset uintptr) {
	f := field{offset: offset, size: typ.Size(), typ: typ}
	switch kind := typ.Kind(); {
	case f.size == 0:
		return
	case typ == reflect.TypeFor[rt.Value]():
		f.kind = valueField
	case slices.Contains(selfWriting, nameOf(typ)):
		f.kind, f.sample = selfWritingField, reflect.Zero(reflect.PointerTo(typ)).Interface()
	case kind == reflect.Struct:
		p.addStruct(typ, offset)
		return
	case kind == reflect.Array:
		for i := range uintptr(typ.Len()) {
			p.add(typ.Elem(), offset+i*typ.Elem().Size())
		}
		return
	default:
		f.kind = kindOf(typ)
	}
	if last := len(p.fields) - 1; f.kind == bytesField && last >= 0 && p.fields[last].kind == bytesField && p.fields[last].offset+p.fields[last].size == offset {
		p.fields[last].size += f.size
		return
	}
	p.fields = append(p.fields, f)
}

func (p *plan) addStruct(typ reflect.Type, offset uintptr) {
	name := nameOf(typ)
	for f := range typ.Fields() {
		switch {
		case slices.Contains(ignored[name], f.Name):
		case fiberNumbers[name] == f.Name:
			p.fields = append(p.fields, field{kind: fiberNumberField, offset: offset + f.Offset})
		default:
			p.add(f.Type, offset+f.Offset)
		}
	}
}

func kindOf(typ reflect.Type) fieldKind {
	switch typ.Kind() {
	case reflect.String:
		return stringField
	case reflect.Interface:
		return interfaceField
	case reflect.Map:
		return mapField
	case reflect.Func:
		return constantField
	case reflect.Pointer:
		if nameOf(typ.Elem()) == fiberRefType {
			return fiberRefField
		}
		if isProgram(typ.Elem()) {
			return constantField
		}
		return pointerField
	case reflect.Slice:
		if isProgram(typ.Elem()) {
			return constantSliceField
		}
		return sliceField
	case reflect.Chan, reflect.UnsafePointer:
		return unreadableField
	}
	return bytesField
}

// isFlat reports whether a value is nothing but its bytes.
func (p *plan) isFlat() bool {
	return len(p.fields) == 1 && p.fields[0].kind == bytesField && p.fields[0].size == p.size
}

// The layouts of an interface and of a slice.
type (
	rawInterface struct {
		typ  uintptr
		data unsafe.Pointer
	}
	rawSlice struct {
		data   unsafe.Pointer
		length int
	}
)

func dataOf(value any) unsafe.Pointer { return (*rawInterface)(unsafe.Pointer(&value)).data }
