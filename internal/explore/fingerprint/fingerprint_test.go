package fingerprint

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unsafe"

	rt "zrepl/runtime"
)

// sample has a field of each kind.
type sample struct {
	flag    bool
	number  int16
	text    string
	value   rt.Value
	next    *sample
	items   []int32
	inner   *int32
	other   any
	byName  map[string]int
	pairs   [2]struct{ a, b int8 }
	call    func()
	channel chan int
}

// wordsOf returns what a walker makes of a value, in a run of its own, or nil if it meets an obstacle.
func wordsOf(w *walker, value any, labels ...Label) []uint64 {
	w.constants.run++
	w.reset(&State{Labels: labels})
	w.Value(rt.Of(value))
	if w.finish(); w.obstacle != "" {
		return nil
	}
	return slices.Clone(w.words)
}

func TestEachChangeShowsAndNoAddressDoes(t *testing.T) {
	t.Parallel()
	changes := map[string]func(s *sample){
		"nothing":                  func(*sample) {},
		"a flag":                   func(s *sample) { s.flag = true },
		"a number":                 func(s *sample) { s.number = 256 },
		"a long text":              func(s *sample) { s.text = "the same but for its end 1" },
		"another long text":        func(s *sample) { s.text = "the same but for its end 2" },
		"an Int":                   func(s *sample) { s.value = rt.Int(1) },
		"a Long":                   func(s *sample) { s.value = rt.Long(1) },
		"a boxed number":           func(s *sample) { s.value = rt.Of(int64(1)) },
		"a pointer to itself":      func(s *sample) { s.next = s },
		"a pointer to another":     func(s *sample) { s.next = new(sample) },
		"one object held twice":    func(s *sample) { s.next = new(sample); s.other = s.next },
		"two equal objects":        func(s *sample) { s.next, s.other = new(sample), new(sample) },
		"an item":                  func(s *sample) { s.items[1] = 1 },
		"a shorter slice":          func(s *sample) { s.items = s.items[:1] },
		"a pointer to a number":    func(s *sample) { s.inner = new(int32) },
		"a pointer to item 0":      func(s *sample) { s.inner = &s.items[0] },
		"a pointer to item 1":      func(s *sample) { s.inner = &s.items[1] },
		"a second view of a slice": func(s *sample) { s.other = s.items[1:] },
		"a copy of that view":      func(s *sample) { s.other = slices.Clone(s.items[1:]) },
		"a map":                    func(s *sample) { s.byName = map[string]int{"a": 1, "b": 2, "c": 3} },
		"another map":              func(s *sample) { s.byName = map[string]int{"a": 2, "b": 1, "c": 3} },
		"a field in an array":      func(s *sample) { s.pairs[1].b = 1 },
	}
	w, seen := new(walker), map[string][]uint64{}
	for name, change := range changes {
		var twins [2][]uint64
		for i := range twins {
			s := &sample{items: make([]int32, 2)}
			change(s)
			twins[i] = wordsOf(w, s)
		}
		if twins[0] == nil || !slices.Equal(twins[0], twins[1]) {
			t.Errorf("two samples with %s differ", name)
		}
		for other, words := range seen {
			if slices.Equal(words, twins[0]) {
				t.Errorf("%s and %s look the same", name, other)
			}
		}
		seen[name] = twins[0]
	}
}

func TestLabelsCountOnlyWithinReach(t *testing.T) {
	t.Parallel()
	w, s := new(walker), new(sample)
	plain := wordsOf(w, s)
	if !slices.Equal(wordsOf(w, s, Label{new(sample), 100}), plain) {
		t.Error("the label of an object that is out of reach counts")
	}
	if slices.Equal(wordsOf(w, s, Label{&s.number, 100}), wordsOf(w, s, Label{&s.text, 100})) {
		t.Error("it does not matter which field has a label")
	}
}

func TestWhatCannotBeReadIsAnObstacle(t *testing.T) {
	t.Parallel()
	w := new(walker)
	for range 3 {
		count := 0
		if wordsOf(w, &sample{call: func() { count++ }}) != nil {
			t.Error("a closure of one run has a fingerprint")
		}
		if wordsOf(w, &sample{channel: make(chan int)}) != nil || wordsOf(w, &sample{other: unsafe.Pointer(w)}) != nil {
			t.Error("a channel or a bare pointer has a fingerprint")
		}
	}
	if lasting := (&sample{call: t.Helper}); wordsOf(w, lasting) != nil || wordsOf(w, lasting) == nil {
		t.Error("a function must count as constant from the second run that has it, and no sooner")
	}
}

// fieldsOf reads the fields of a struct from its source.
func fieldsOf(t *testing.T, typeName string) (names []string) {
	t.Helper()
	dot := strings.LastIndex(typeName, ".")
	paths, _ := filepath.Glob(filepath.Join("../../..", strings.TrimPrefix(typeName[:dot], "zrepl/"), "*.go"))
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			if spec, ok := node.(*ast.TypeSpec); ok && spec.Name.Name == typeName[dot+1:] {
				for _, field := range spec.Type.(*ast.StructType).Fields.List {
					if embedded, ok := field.Type.(*ast.Ident); ok && field.Names == nil {
						names = append(names, embedded.Name)
					}
					for _, name := range field.Names {
						names = append(names, name.Name)
					}
				}
			}
		}
	}
	return names
}

func TestExceptionsNameRealFields(t *testing.T) {
	t.Parallel()
	for typeName, skipped := range ignored {
		fields := fieldsOf(t, typeName)
		for _, name := range skipped {
			if !slices.Contains(fields, name) {
				t.Errorf("%s has no field %s", typeName, name)
			}
		}
	}
	for typeName, name := range fiberNumbers {
		if !slices.Contains(fieldsOf(t, typeName), name) {
			t.Errorf("%s has no field %s", typeName, name)
		}
	}
}

// A new field of these would be left out of fingerprints without a word.
func TestTypesThatAreReadByHandHaveNotChanged(t *testing.T) {
	t.Parallel()
	for typeName, want := range map[string]string{
		"zrepl/runtime.buffer":   "slots head size",
		"zrepl/runtime.ring":     "first",
		"zrepl/runtime.WaitList": "ring",
		"zrepl/runtime.Ready":    "fibers head count aside",
		"zrepl/runtime.clock":    "paced start began now timers lastTimer stretchEnd pacing",
		"zrepl/runtime.alarm":    "deadline order real sleeper",
		"zrepl/runtime.Value":    "ptr word",
	} {
		if got := strings.Join(fieldsOf(t, typeName), " "); got != want {
			t.Errorf("%s has the fields %q. See that fingerprints have all its state, and then correct this test", typeName, got)
		}
	}
}
