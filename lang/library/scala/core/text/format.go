package text

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/core"
	"zrepl/lang/library/scala/core/number"
	rt "zrepl/runtime"
)

func addFormat(natives vm.Natives) {
	formatter := func(widening bool) func(*vm.Thread, Value, Value) Value {
		return func(t *vm.Thread, format, args Value) Value {
			return vm.String(formatted(t, t.Text(format), t.Items(args), widening))
		}
	}
	core.Define(natives, "java.lang.String#", vm.Natives{"format": formatter(false), "interpolate": formatter(true)})
}

// specifier is one %[argument$][flags][width][.precision]conversion of a java.util.Formatter string.
type specifier struct {
	text             string
	argument         int // from 1; absent if it is not written
	flags            string
	width, precision int
	conversion       rune // in lower case
	upper            bool
}

const absent = -1

// formatted applies a format string. With widening, an integer may stand for a Double, as in the f interpolator.
func formatted(t *vm.Thread, format string, args []Value, widening bool) string {
	var out strings.Builder
	next, current := 0, absent
	for {
		literal, _, found := strings.Cut(format, "%")
		if out.WriteString(literal); !found {
			return out.String()
		}
		spec := parseSpecifier(t, format[len(literal):])
		format = format[len(literal)+len(spec.text):]
		t.Afford(out.Len() + max(spec.width, spec.precision))
		var arg Value
		if spec.conversion != '%' && spec.conversion != 'n' {
			switch {
			case spec.has('<'):
			case spec.argument != absent:
				current = spec.argument - 1
			default:
				current, next = next, next+1
			}
			if current < 0 || current >= len(args) {
				t.Throw("java.util.MissingFormatArgumentException", "Format specifier '"+spec.text+"'")
			}
			arg = args[current]
		}
		if widening && strings.ContainsRune("efg", spec.conversion) {
			arg = vm.Widen(arg, rt.KindDouble)
		}
		out.WriteString(spec.justify(spec.convert(t, arg)))
	}
}

// parseSpecifier reads the specifier at the start of text.
func parseSpecifier(t *vm.Thread, text string) specifier {
	spec := specifier{argument: absent, precision: absent}
	rest := text[1:]
	if n, after := cutNumber(rest); n != absent && strings.HasPrefix(after, "$") {
		spec.argument, rest = n, after[1:]
	}
	afterFlags := strings.TrimLeft(rest, "-#+ 0,(<")
	spec.flags = rest[:len(rest)-len(afterFlags)]
	spec.width, rest = cutNumber(afterFlags)
	if n, after := cutNumber(strings.TrimPrefix(rest, ".")); n != absent {
		spec.precision, rest = n, after
	}
	if rest == "" || rest[0] != '%' && (rest[0] > unicode.MaxASCII || !unicode.IsLetter(rune(rest[0]))) {
		unknownConversion(t, []rune(text[1:] + "%")[0])
	}
	letter := rune(rest[0])
	spec.text, spec.conversion, spec.upper = text[:len(text)-len(rest)+1], unicode.ToLower(letter), unicode.IsUpper(letter)
	switch {
	case strings.ContainsRune("tTaA", letter):
		t.Stop(vm.Unsupported, fmt.Sprintf("zrepl does not support the format conversion %%%c", letter), "")
	case !strings.ContainsRune("bBhHsScCdoxXeEfgGn%", letter):
		unknownConversion(t, letter)
	}
	spec.check(t)
	return spec
}

func unknownConversion(t *vm.Thread, letter rune) {
	t.Throw("java.util.UnknownFormatConversionException", fmt.Sprintf("Conversion = '%c'", letter))
}

func cutNumber(text string) (n int, rest string) {
	rest = strings.TrimLeft(text, "0123456789")
	if len(rest) == len(text) {
		return absent, text
	}
	// A number that is out of range comes back as the greatest one, which passes every limit.
	clamped, _ := strconv.ParseInt(text[:len(text)-len(rest)], 10, 32)
	return int(clamped), rest
}

func (s specifier) has(flag rune) bool { return strings.ContainsRune(s.flags, flag) }

// check refuses the flags and precisions that make no sense.
func (s specifier) check(t *vm.Thread) {
	switch {
	case s.precision != absent && strings.ContainsRune("cdoxn%", s.conversion):
		t.Throw("java.util.IllegalFormatPrecisionException", strconv.Itoa(s.precision))
	case s.width == absent && (s.has('-') || s.has('0')):
		t.Throw("java.util.MissingFormatWidthException", s.text)
	case s.has('-') && s.has('0'), s.has('+') && s.has(' '):
		t.Throw("java.util.IllegalFormatFlagsException", "Flags = '"+s.flags+"'")
	}
	switch s.conversion {
	case 'b', 'h', 's', 'c':
		s.refuseFlags(t, "#+ 0,(")
	case 'd', 'g':
		s.refuseFlags(t, "#")
	case 'o', 'x', 'e':
		s.refuseFlags(t, ",")
	}
}

func (s specifier) refuseFlags(t *vm.Thread, flags string) {
	if i := strings.IndexAny(s.flags, flags); i >= 0 {
		t.Throw("java.util.FormatFlagsConversionMismatchException", fmt.Sprintf("Conversion = %c, Flags = %c", s.conversion, s.flags[i]))
	}
}

func (s specifier) refuse(t *vm.Thread, arg Value) string {
	t.Throw("java.util.IllegalFormatConversionException", fmt.Sprintf("%c != %s", s.conversion, core.ClassName(t, arg)))
	return ""
}

func (s specifier) convert(t *vm.Thread, arg Value) string {
	switch {
	case s.conversion == '%':
		return "%"
	case s.conversion == 'n':
		return "\n"
	case s.conversion == 'b':
		return s.truncate(strconv.FormatBool(!arg.IsNull() && arg != rt.Bool(false)))
	case s.conversion == 's' || arg.IsNull():
		return s.truncate(t.Show(arg))
	case s.conversion == 'h':
		return s.truncate(fmt.Sprintf("%x", uint32(t.Invoke(arg, "hashCode").Int())))
	case s.conversion == 'c':
		if !vm.IsNumber(arg) || arg.Kind() > rt.KindInt {
			s.refuse(t, arg)
		}
		return soughtChars(t, arg).String()
	case strings.ContainsRune("dox", s.conversion):
		return s.integer(t, arg)
	case number.IsFloating(arg):
		return s.floating(arg)
	}
	d, ok := number.AsDecimal(arg)
	if !ok {
		s.refuse(t, arg)
	}
	return s.signed(d.IsNegative(), "", s.fraction(d.Abs()))
}

func (s specifier) truncate(text string) string {
	if s.precision == absent || s.precision >= len(text) {
		return text
	}
	units := vm.Units(text)
	return chars{wide: units[:min(s.precision, len(units))]}.String()
}

func (s specifier) justify(text string) string {
	if s.upper {
		text = strings.ToUpper(text)
	}
	if s.width == absent {
		return text
	}
	padding := strings.Repeat(" ", max(s.width-len(vm.Units(text)), 0))
	if s.has('-') {
		return text + padding
	}
	return padding + text
}
