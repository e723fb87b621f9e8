package fingerprint

import (
	"encoding/binary"
	"reflect"
	"unsafe"

	rt "zrepl/runtime"
)

// maxWords is the size of the largest state that is worth reading.
const maxWords = 1 << 17

// walker writes a graph of Go values as a list of words, from which the graph could be rebuilt. Pointers are numbered
// in the order in which they are met, so the list says what is shared, and holds no address but those of constants.
type walker struct {
	state    *State
	words    []uint64
	obstacle string

	// blocks are the stretches of memory that have been met. Those before next have been read.
	blocks  []block
	next    int
	numbers numbers
	maps    []reflect.Value
	overlaps
	// glance, unless zero, is how many more levels are being looked at to put the keys of a map in order.
	glance int

	constants constants
	plans     plans
	byType    map[uintptr]*plan // by the first word of an interface
	recent    [256]struct {
		typ  uintptr
		plan *plan
	}
}

// block is some values of one type that lie in a row.
type block struct {
	address unsafe.Pointer
	plan    *plan
	count   int
	// isCopy is set for the content of an interface or a map, at which nothing else can point.
	isCopy bool
}

func (w *walker) reset(state *State) {
	if w.plans == nil {
		w.plans, w.byType = plans{}, map[uintptr]*plan{}
	}
	w.state, w.words, w.obstacle, w.blocks, w.next, w.maps = state, w.words[:0], "", w.blocks[:0], 0, w.maps[:0]
	w.numbers.reset()
}

// finish reads all that has been met, and all that this leads to.
func (w *walker) finish() {
	w.writeKeys()
	for done := 0; ; done++ {
		for ; w.next < len(w.blocks) && len(w.words) <= maxWords; w.next++ {
			w.readBlock(w.blocks[w.next])
		}
		if len(w.words) > maxWords {
			w.obstacle = "its size"
			return
		}
		if done == len(w.maps) {
			break
		}
		w.readMap(w.maps[done])
	}
	w.writeOverlaps()
}

func (w *walker) word(word uint64) { w.words = append(w.words, word) }

// follow has a block read later or, during a glance, at once.
func (w *walker) follow(b block) {
	switch {
	case w.glance == 0:
		w.blocks = append(w.blocks, b)
	case w.glance > 1 && len(w.words) <= maxWords:
		w.glance--
		w.readBlock(b)
		w.glance++
	}
}

func (w *walker) readBlock(b block) {
	switch {
	case b.count > maxWords:
		w.obstacle = "its size"
	case b.plan.isFlat():
		w.bytes(b.address, uintptr(b.count)*b.plan.size)
	default:
		for i := range uintptr(b.count) {
			w.read(unsafe.Add(b.address, i*b.plan.size), b.plan)
		}
	}
}

func (w *walker) read(address unsafe.Pointer, p *plan) {
	for i := range p.fields {
		f := &p.fields[i]
		switch at := unsafe.Add(address, f.offset); f.kind {
		case bytesField:
			w.bytes(at, f.size)
		case valueField:
			w.Value(*(*rt.Value)(at))
		case stringField:
			w.text(*(*string)(at))
		case pointerField:
			w.pointer(*(*unsafe.Pointer)(at), f)
		case sliceField:
			s := (*rawSlice)(at)
			if w.word(uint64(s.length)); s.length > 0 {
				w.follow(block{address: s.data, plan: w.target(f), count: s.length})
			}
		case interfaceField:
			w.dynamic((*rawInterface)(at), f.typ)
		case mapField:
			w.meetMap(at, f.typ)
		case constantField:
			w.constant(*(*unsafe.Pointer)(at), f)
		case constantSliceField:
			s := (*rawSlice)(at)
			if w.word(uint64(s.length)); s.length > 0 {
				w.constant(s.data, f)
			}
		case fiberRefField:
			if ref := *(*unsafe.Pointer)(at); ref != nil && w.state.IsLabelled(ref) {
				w.pointer(ref, f)
			} else {
				w.constant(ref, f)
			}
		case fiberNumberField:
			w.word(w.state.FiberName(*(*int32)(at)))
		case selfWritingField:
			w.selfWriting(at, f.sample)
		case unreadableField:
			if w.word(0); *(*unsafe.Pointer)(at) != nil {
				w.obstacle = f.typ.String()
			}
		}
	}
}

func (w *walker) bytes(address unsafe.Pointer, size uintptr) {
	rest := unsafe.Slice((*byte)(address), size)
	for ; len(rest) >= 8 && len(w.words) <= maxWords; rest = rest[8:] {
		w.word(binary.LittleEndian.Uint64(rest))
	}
	if len(rest) > 0 {
		var word uint64
		for _, b := range rest {
			word = word<<8 | uint64(b)
		}
		w.word(word)
	}
}

func (w *walker) text(text string) {
	w.word(uint64(len(text)))
	w.bytes(unsafe.Pointer(unsafe.StringData(text)), uintptr(len(text)))
}

// Value implements rt.StateWriter. Its first word is a small number, or else the address of a type.
func (w *walker) Value(v rt.Value) {
	if kind := v.Kind(); kind != rt.KindRef {
		w.words = append(w.words, uint64(kind)+1, uint64(v.Long()))
	} else if bits, isBare := v.Unstamped(); isBare {
		w.words = append(w.words, uint64(rt.KindRef)+1, bits)
	} else {
		ref := v.Ref()
		raw := *(*rawInterface)(unsafe.Pointer(&ref))
		p := w.planAt(raw.typ)
		if p == nil {
			p = w.learn(raw.typ, reflect.TypeOf(ref))
		}
		w.content(raw, p)
	}
}

// dynamic reads an interface of a type.
func (w *walker) dynamic(raw *rawInterface, typ reflect.Type) {
	if raw.typ == 0 {
		w.word(0)
		return
	}
	p := w.planAt(raw.typ)
	if p == nil {
		p = w.learn(raw.typ, reflect.NewAt(typ, unsafe.Pointer(raw)).Elem().Elem().Type())
	}
	w.content(*raw, p)
}

func (w *walker) content(raw rawInterface, p *plan) {
	switch w.word(uint64(raw.typ)); {
	case len(p.fields) == 0:
	case !p.isDirect:
		w.follow(block{raw.data, p, 1, true})
	case p.fields[0].kind == pointerField:
		w.pointer(raw.data, &p.fields[0])
	case p.fields[0].kind == constantField:
		w.constant(raw.data, &p.fields[0])
	default:
		w.read(unsafe.Pointer(new(raw.data)), p)
	}
}

func (w *walker) planAt(typ uintptr) *plan {
	slot := &w.recent[uint64(typ)*spread>>56]
	if slot.typ != typ || slot.plan == nil {
		slot.typ, slot.plan = typ, w.byType[typ]
	}
	return slot.plan
}

func (w *walker) learn(word uintptr, typ reflect.Type) *plan {
	w.byType[word] = w.plans.of(typ)
	return w.byType[word]
}

func (w *walker) target(f *field) *plan {
	if f.target == nil {
		f.target = w.plans.of(f.typ.Elem())
	}
	return f.target
}

func (w *walker) pointer(address unsafe.Pointer, f *field) {
	if address == nil {
		w.word(0)
		return
	}
	p := w.target(f)
	if p.size == 0 {
		w.word(1)
		return
	}
	slot := w.numbers.find(address, p)
	if w.numbers.holds(slot) {
		w.word(uint64(slot.number) + 2)
		return
	}
	if w.word(1); w.glance == 0 {
		w.numbers.put(slot, address, p, len(w.blocks))
	}
	w.follow(block{address: address, plan: p, count: 1})
}

func (w *walker) constant(address unsafe.Pointer, f *field) {
	if w.word(uint64(uintptr(address))); address != nil && !w.constants.has(address) {
		w.obstacle = f.typ.String()
	}
}

func (w *walker) selfWriting(address unsafe.Pointer, sample any) {
	(*rawInterface)(unsafe.Pointer(&sample)).data = address
	sample.(interface{ WriteState(rt.StateWriter) }).WriteState(w)
	w.word(0)
}

// numbers is a hash table from pointers to the numbers of their blocks. Unlike a map, it is emptied at no cost.
type numbers struct {
	slots      []numberSlot
	count      int
	generation int32
}

type numberSlot struct {
	address            uintptr
	plan               *plan
	number, generation int32
}

func (n *numbers) reset() {
	if n.count = 0; n.slots == nil {
		n.slots = make([]numberSlot, 512)
	}
	n.generation++
}

func (n *numbers) holds(slot *numberSlot) bool { return slot.generation == n.generation }

// find returns the slot that holds a pointer, or else the one for it.
func (n *numbers) find(address unsafe.Pointer, p *plan) *numberSlot {
	return n.findAt(uintptr(address), p)
}

func (n *numbers) findAt(address uintptr, p *plan) *numberSlot {
	for i := uint64(address) * spread >> 32; ; i++ {
		if slot := &n.slots[i&uint64(len(n.slots)-1)]; !n.holds(slot) || slot.address == address && slot.plan == p {
			return slot
		}
	}
}

func (n *numbers) put(slot *numberSlot, address unsafe.Pointer, p *plan, number int) {
	*slot = numberSlot{uintptr(address), p, int32(number), n.generation}
	if n.count++; 2*n.count > len(n.slots) {
		old := n.slots
		n.slots = make([]numberSlot, 4*len(old))
		for i := range old {
			if n.holds(&old[i]) {
				*n.findAt(old[i].address, old[i].plan) = old[i]
			}
		}
	}
}
