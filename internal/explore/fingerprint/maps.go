package fingerprint

import (
	"reflect"
	"slices"
	"unsafe"
)

// A Go map has no order, so it is read last, when most of its keys have their numbers, and sorted by a glance at each entry.

// glanceDepth is how many pointers a glance follows.
const glanceDepth = 5

// meetMap writes whether there is a map to read.
func (w *walker) meetMap(at unsafe.Pointer, typ reflect.Type) {
	if *(*unsafe.Pointer)(at) == nil || w.glance != 0 {
		w.word(0)
		return
	}
	w.word(1)
	w.maps = append(w.maps, reflect.NewAt(typ, at).Elem())
}

type mapEntry struct {
	key, value block
	glance     []uint64
}

func (w *walker) readMap(m reflect.Value) {
	w.word(uint64(slices.IndexFunc(w.maps, func(other reflect.Value) bool { return other.UnsafePointer() == m.UnsafePointer() })))
	if m.Len() > maxWords/16 || len(w.maps) > maxMaps {
		w.obstacle = "its size"
		return
	}
	if m.Len() == 0 {
		w.word(0)
		return
	}
	var entries []mapEntry
	for iterator := m.MapRange(); iterator.Next(); {
		key, value := reflect.New(m.Type().Key()), reflect.New(m.Type().Elem())
		key.Elem().SetIterKey(iterator)
		if value.Elem().SetIterValue(iterator); !holdsCache(value.Elem()) {
			entries = append(entries, mapEntry{key: w.copyBlock(key), value: w.copyBlock(value)})
		}
	}
	if len(entries) > 1 {
		w.sort(entries, m.Type())
	}
	w.word(uint64(len(entries)))
	for _, e := range entries {
		w.blocks = append(w.blocks, e.key, e.value)
	}
}

// maxMaps bounds the search for one that is met twice.
const maxMaps = 1 << 10

func (w *walker) copyBlock(pointer reflect.Value) block {
	return block{pointer.UnsafePointer(), w.plans.of(pointer.Type().Elem()), 1, true}
}

func holdsCache(value reflect.Value) bool {
	return value.Kind() == reflect.Interface && value.Elem().Kind() == reflect.Pointer && isCache(value.Elem().Type().Elem())
}

// sort puts entries in an order that depends on their content. Any order would be sound, but one that changes from
// run to run would change the report.
func (w *walker) sort(entries []mapEntry, typ reflect.Type) {
	start := len(w.words)
	w.glance = glanceDepth
	for i := range entries {
		e := &entries[i]
		w.readBlock(e.key)
		w.readBlock(e.value)
		e.glance, w.words = slices.Clone(w.words[start:]), w.words[:start]
	}
	w.glance = 0
	slices.SortFunc(entries, func(a, b mapEntry) int { return slices.Compare(a.glance, b.glance) })
	for i := 1; i < len(entries); i++ {
		if slices.Equal(entries[i-1].glance, entries[i].glance) {
			w.obstacle = typ.String()
		}
	}
}
