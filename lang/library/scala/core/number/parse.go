package number

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/core"
	rt "zrepl/runtime"
)

const minRadix, maxRadix = 2, 36

func addParsing(natives vm.Natives) {
	core.Define(natives, "java.lang.", vm.Natives{
		"Byte.parseByte":     integerParser(rt.KindByte),
		"Short.parseShort":   integerParser(rt.KindShort),
		"Integer.parseInt":   integerParser(rt.KindInt),
		"Long.parseLong":     integerParser(rt.KindLong),
		"Float.parseFloat":   floatingParser(rt.KindFloat),
		"Double.parseDouble": floatingParser(rt.KindDouble),
	})
	for name, kind := range map[string]rt.Kind{
		"toByteOption": rt.KindByte, "toShortOption": rt.KindShort, "toIntOption": rt.KindInt,
		"toLongOption": rt.KindLong, "toFloatOption": rt.KindFloat, "toDoubleOption": rt.KindDouble,
	} {
		natives["java.lang.String#"+name] = func(t *vm.Thread, text Value) Value {
			if kind >= rt.KindFloat {
				return core.Option(parseFloating(t.Text(text), kind))
			}
			n, problem := parseInteger(t.Text(text), 10, kind)
			return core.Option(n, problem == "")
		}
	}
}

func integerParser(kind rt.Kind) func(*vm.Thread, Value, Value) Value {
	return func(t *vm.Thread, text, radix Value) Value {
		if text.IsNull() {
			t.Throw(numberFormatException, "Cannot parse null string")
		}
		n, problem := parseInteger(t.Text(text), t.Int(radix), kind)
		if problem != "" {
			t.Throw(numberFormatException, problem)
		}
		return n
	}
}

// parseInteger returns the number that text spells, or else Java's complaint.
func parseInteger(text string, radix int, kind rt.Kind) (_ Value, problem string) {
	switch {
	case radix < minRadix:
		return Value{}, fmt.Sprintf("radix %d less than Character.MIN_RADIX", radix)
	case radix > maxRadix:
		return Value{}, fmt.Sprintf("radix %d greater than Character.MAX_RADIX", radix)
	}
	size := 32
	if kind == rt.KindLong {
		size = 64
	}
	n, err := strconv.ParseInt(asciiDigits(text), radix, size)
	if err != nil {
		return Value{}, badInput(text, radix)
	}
	result := convert(rt.Long(n), kind)
	if result.Long() != n {
		return Value{}, fmt.Sprintf(`Value out of range. Value:"%s" Radix:%d`, text, radix)
	}
	return result, ""
}

// asciiDigits respells the decimal digits of other scripts, which Java reads too.
func asciiDigits(text string) string {
	return strings.Map(func(r rune) rune {
		if r < utf8.RuneSelf {
			return r
		}
		if digit := digitValue(r); 0 <= digit && digit < 10 {
			return '0' + rune(digit)
		}
		return r
	}, text)
}

func badInput(text string, radix int) string {
	message := `For input string: "` + text + `"`
	if radix != 10 {
		message += " under radix " + strconv.Itoa(radix)
	}
	return message
}

func floatingParser(kind rt.Kind) func(*vm.Thread, Value) Value {
	return func(t *vm.Thread, arg Value) Value {
		text := Trim(t.Text(arg))
		x, ok := parseFloating(text, kind)
		switch {
		case ok:
			return x
		case text == "":
			return t.Throw(numberFormatException, "empty String")
		case strings.Count(text[:len(text)-len(strings.TrimLeft(text, "+-.0123456789"))], ".") > 1:
			return t.Throw(numberFormatException, "multiple points")
		}
		return t.Throw(numberFormatException, badInput(text, 10))
	}
}

// Trim removes the spaces and control characters around text, as Java's trim does.
func Trim(text string) string { return strings.TrimFunc(text, func(r rune) bool { return r <= ' ' }) }

func parseFloating(text string, kind rt.Kind) (Value, bool) {
	switch text = Trim(text); text {
	case "NaN", "+NaN", "-NaN":
		return convert(rt.Double(math.NaN()), kind), true
	case "Infinity", "+Infinity", "-Infinity":
	default:
		// Go also reads underscores, and other spellings of the words above.
		if strings.ContainsAny(text, "_nN") {
			return Value{}, false
		}
		if last := len(text) - 1; last > 0 && strings.ContainsRune("fFdD", rune(text[last])) {
			text = text[:last]
		}
	}
	size := 64
	if kind == rt.KindFloat {
		size = 32
	}
	x, err := strconv.ParseFloat(text, size)
	return convert(rt.Double(x), kind), err == nil || errors.Is(err, strconv.ErrRange)
}
