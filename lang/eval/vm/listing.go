package vm

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	rt "zrepl/runtime"
)

// Listing returns the forms of a function as far as they have been compiled, an instruction to a line.
// A line leads to the next unless it says otherwise. A switch stands for the classes that have not been met.
func (c *Code) Listing() string {
	var text strings.Builder
	names := []string{"plain", "run", "partial", "defined", "transact"}
	for i, entry := range []Entry{c.Plain, c.Run, c.Partial, c.Defined, c.Transact} {
		if entry.Start != nil {
			fmt.Fprintf(&text, "%s, %s, up to r%d\n", c.name(), names[i], entry.Size-1)
			list(&text, entry.Start)
		}
	}
	return text.String()
}

func (c *Code) name() string { return cmp.Or(c.Function.Name, "<anonymous>") }

func list(text *strings.Builder, start *Instr) {
	var order []*Instr
	lines := map[*Instr]int{}
	var number func(string, *Instr)
	number = func(_ string, in *Instr) {
		if in = in.pastJumps(); lines[in] == 0 {
			order = append(order, in)
			lines[in] = len(order)
			in.edges(number)
		}
	}
	number("", start)
	for _, in := range order {
		fmt.Fprintf(text, "%4d  %s", lines[in], in)
		in.edges(func(way string, to *Instr) {
			if line := lines[to.pastJumps()]; way != "next" || line != lines[in]+1 {
				fmt.Fprintf(text, "; %s %d", way, line)
			}
		})
		text.WriteByte('\n')
	}
}

func (in *Instr) pastJumps() *Instr {
	for in.Op == OpJump {
		in = in.Next
	}
	return in
}

// String returns an instruction without what follows it, such as "r3 = add r1 2".
func (in *Instr) String() string {
	var words []string
	write := func(field fields, parts ...any) {
		if in.uses(field) {
			words = append(words, fmt.Sprint(parts...))
		}
	}
	write(writesTo, Operand{Slot: in.To}, " =")
	words = append(words, forms[in.Op].name, in.subject())
	write(readsA|mayReadA, Operand{Slot: in.A})
	write(readsTo, Operand{Slot: in.To})
	write(hasNumber, in.Number)
	write(readsB, in.B)
	for _, arg := range in.args() {
		words = append(words, arg.String())
	}
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " ")
}

// subject names the function, operator or class that an instruction is about.
func (in *Instr) subject() string {
	switch data := in.Data.(type) {
	case *Code:
		return data.name()
	case *Call:
		if data.Code != nil {
			return data.Code.name()
		}
	}
	switch {
	case in.Note != nil:
		return in.Note.Name
	case in.Op == OpIfCompare:
		return OperatorNames()[in.Operator]
	}
	return ""
}

// String returns a register's name or a constant.
func (o Operand) String() string {
	v := o.Value
	text, isString := AsString(v)
	switch {
	case o.Slot != 0:
		return fmt.Sprint("r", o.Slot/rt.Nth(1))
	case isString:
		return strconv.Quote(text)
	case v.IsNull():
		return "null"
	case v.Is(rt.KindUnit):
		return "()"
	case v.Is(rt.KindBool):
		return strconv.FormatBool(v.Bool())
	case v.Is(rt.KindFloat), v.Is(rt.KindDouble):
		return fmt.Sprint(Widen(v, rt.KindDouble).Double())
	case IsNumber(v):
		return strconv.FormatInt(v.Long(), 10)
	}
	return fmt.Sprintf("<%T>", v.Ref())
}
