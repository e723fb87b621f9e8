package regex

// frame is something to do on going back.
type frame struct {
	kind  frameKind
	index int32 // in the text, or the register to restore
	value int32 // the register's, or the least index to retreat to
	at    *instruction
}

type frameKind uint8

const (
	resume   frameKind = iota // at an instruction
	retreat                   // give back one more character of an opRun
	restore                   // a register
	remember                  // that a round of a loop failed
)

// attempt names 64 neighbouring indices at which a loop may begin a round. Each has a bit in Matcher.failed.
type attempt struct {
	loop  *instruction
	block int32
}

const (
	stepsPerTick = 16
	maxFrames    = 8 << 20
)

func (m *Matcher) push(f frame) {
	if m.stack = append(m.stack, f); len(m.stack) > maxFrames {
		m.err = ErrTooManyChoices
	}
}

func (m *Matcher) set(register, value int) {
	m.push(frame{kind: restore, index: int32(register), value: m.registers[register]})
	m.registers[register] = int32(value)
}

func (m *Matcher) step() {
	if m.steps++; m.steps%stepsPerTick == 0 {
		m.tick()
	}
}

// run returns where the first match from an index ends, which must be at goal unless that is negative.
func (m *Matcher) run(in *instruction, i, goal int) (end int, ok bool) {
	base := len(m.stack)
	for m.err == nil {
		m.step()
		if in.op == opAccept && (!m.whole || i == m.length()) || in.op == opReturn && (goal < 0 || i == goal) {
			m.stack = m.stack[:base]
			return i, true
		}
		if in, i = m.execute(in, i); in == nil {
			if in, i = m.backtrack(base); in == nil {
				break
			}
		}
	}
	return 0, false
}

// execute returns the instruction and the index at which to go on. The instruction is nil on failure.
func (m *Matcher) execute(in *instruction, i int) (*instruction, int) {
	ok := true
	switch in.op {
	case opAccept, opReturn:
		ok = false
	case opChar:
		var char rune
		char, i = m.after(i)
		ok = in.class.has(char)
	case opRun:
		i, ok = m.takeRun(in, i)
	case opAssert:
		ok = in.holds(m, i)
	case opBranch:
		m.push(frame{kind: resume, index: int32(i), at: in.body})
	case opOpen:
		m.set(in.register, i)
	case opClose:
		m.set(2*in.group, int(m.registers[in.register]))
		m.set(2*in.group+1, i)
	case opReference:
		i, ok = m.takeAgain(in, i)
	case opAtomic:
		i, ok = m.run(in.body, i, -1)
	case opLook:
		ok = m.sees(in, i) != in.negated
	case opEnter:
		m.set(in.next.register, 0)
		m.set(in.next.register+1, -1)
	case opLoop:
		return m.chooseRound(in, i), i
	case opIterate:
		if rounds := int(m.registers[in.body.register]); rounds < in.body.min || in.body.max != unbounded {
			m.set(in.body.register, rounds+1)
		}
		m.set(in.body.register+1, i)
	}
	if !ok {
		return nil, 0
	}
	return in.next, i
}

// backtrack undoes what was done since the latest choice above base, and returns its other way.
func (m *Matcher) backtrack(base int) (*instruction, int) {
	for len(m.stack) > base {
		f := m.stack[len(m.stack)-1]
		m.stack = m.stack[:len(m.stack)-1]
		switch f.kind {
		case resume:
			return f.at, int(f.index)
		case retreat:
			_, i := m.before(int(f.index))
			if f.index = max(int32(i), f.value); f.index > f.value {
				m.push(f)
			}
			return f.at, int(f.index)
		case restore:
			m.registers[f.index] = f.value
		case remember:
			if m.failed == nil {
				m.failed = map[attempt]uint64{}
			}
			m.failed[attempt{f.at, f.index / 64}] |= 1 << (f.index % 64)
		}
	}
	return nil, 0
}

func (m *Matcher) takeRun(in *instruction, i int) (end int, ok bool) {
	count, least := 0, i
	for count < in.max {
		char, next := m.after(i)
		if !in.class.has(char) {
			break
		}
		if i, count = next, count+1; count == in.min {
			least = i
		}
		m.step()
	}
	if count > in.min && in.greed == greedy {
		m.push(frame{retreat, int32(i), int32(least), in.next})
	}
	return i, count >= in.min
}

func (m *Matcher) takeAgain(in *instruction, i int) (end int, ok bool) {
	if in.group > m.pattern.Groups || m.registers[2*in.group] < 0 {
		return 0, false
	}
	for j := int(m.registers[2*in.group]); j < int(m.registers[2*in.group+1]); m.step() {
		var first, second rune
		first, j = m.after(j)
		if second, i = m.after(i); fold(first, in.flags) != fold(second, in.flags) {
			return 0, false
		}
	}
	return i, true
}

// sees tells whether the body of a lookaround matches. Looking behind, it tries the nearest start first.
func (m *Matcher) sees(in *instruction, i int) bool {
	if !in.behind {
		_, ok := m.run(in.body, i, -1)
		return ok
	}
	for length, start := 0, i; length <= in.max && start >= 0; length++ {
		if length >= in.min {
			if _, ok := m.run(in.body, start, i); ok {
				return true
			}
		}
		_, start = m.before(start)
	}
	return false
}

// chooseRound decides whether a loop goes round again. A round that matched nothing is the last.
func (m *Matcher) chooseRound(loop *instruction, i int) *instruction {
	rounds, began, index := int(m.registers[loop.register]), m.registers[loop.register+1], int32(i)
	switch {
	case began == index || rounds == loop.max:
		return loop.next
	case rounds < loop.min:
		return loop.iterate
	case loop.greed == reluctant:
		m.push(frame{kind: resume, index: index, at: loop.iterate})
		return loop.next
	case loop.remembers && m.failed[attempt{loop, index / 64}]&(1<<(index%64)) != 0:
		return loop.next
	}
	if m.push(frame{kind: resume, index: index, at: loop.next}); loop.remembers {
		m.push(frame{kind: remember, index: index, at: loop})
	}
	return loop.iterate
}
