package parser

import (
	"errors"
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"zrepl/lang/parser/ast"
	"zrepl/lang/slice"
	"zrepl/lang/source"
)

func (p *parse) literal(t *token) *ast.Literal {
	span := p.span(t)
	switch {
	case t.kind == number:
		return decodeNumber(span, "", t.text)
	case t.kind == character:
		return &ast.Literal{Loc: at(span), Kind: ast.CharLit, Int: decodeCharacter(span)}
	case t.kind == stringLiteral && strings.HasPrefix(t.text, tripleQuote):
		return &ast.Literal{Loc: at(span), Kind: ast.StringLit, Text: unixLines(t.text[len(tripleQuote) : len(t.text)-len(tripleQuote)])}
	case t.kind == stringLiteral:
		return &ast.Literal{Loc: at(span), Kind: ast.StringLit, Text: unescape(span, t.text[1:len(t.text)-1])}
	case t.text == "null":
		return &ast.Literal{Loc: at(span), Kind: ast.NullLit}
	}
	return &ast.Literal{Loc: at(span), Kind: ast.BoolLit, Bool: t.text == "true"}
}

func (p *parse) negativeNumber(sign, digits *token) *ast.Literal {
	if !sign.is("-") || digits.kind != number {
		refuse(source.Errorf(p.span(sign), "`%s` cannot be used here", sign.text))
	}
	return decodeNumber(p.span(sign).To(p.span(digits)), "-", digits.text)
}

func decodeNumber(span source.Span, sign, text string) *ast.Literal {
	text = strings.ReplaceAll(text, "_", "")
	if lower := strings.ToLower(text); strings.HasPrefix(lower, "0x") || strings.HasPrefix(lower, "0b") {
		return decodeBits(span, sign, lower)
	}
	digits := strings.TrimRightFunc(text, isLetter)
	suffix, whole := text[len(digits):], !strings.ContainsAny(digits, ".eE")
	switch {
	case whole && suffix == "":
		return decodeInteger(span, sign+digits, ast.IntLit, 32)
	case whole && strings.EqualFold(suffix, "l"):
		return decodeInteger(span, sign+digits, ast.LongLit, 64)
	case strings.EqualFold(suffix, "f"):
		return decodeFloat(span, sign+digits, ast.FloatLit, 32)
	case suffix == "" || strings.EqualFold(suffix, "d"):
		return decodeFloat(span, sign+digits, ast.DoubleLit, 64)
	}
	return decodeDuration(span, sign+digits, suffix)
}

func decodeInteger(span source.Span, digits string, kind ast.LiteralKind, bits int) *ast.Literal {
	n, err := strconv.ParseInt(digits, 10, bits)
	checkNumber(span, kind, err)
	return &ast.Literal{Loc: at(span), Kind: kind, Int: n}
}

// decodeBits decodes a hexadecimal or binary literal, which may set the sign bit.
func decodeBits(span source.Span, sign, text string) *ast.Literal {
	literal, bits := &ast.Literal{Loc: at(span), Kind: ast.IntLit}, 32
	digits, long := strings.CutSuffix(text, "l")
	if long {
		literal.Kind, bits = ast.LongLit, 64
	}
	n, err := strconv.ParseUint(digits, 0, bits)
	checkNumber(span, literal.Kind, err)
	if sign != "" {
		n = -n
	}
	if literal.Int = int64(n); !long {
		literal.Int = int64(int32(n))
	}
	return literal
}

func decodeFloat(span source.Span, digits string, kind ast.LiteralKind, bits int) *ast.Literal {
	x, err := strconv.ParseFloat(digits, bits)
	checkNumber(span, kind, err)
	return &ast.Literal{Loc: at(span), Kind: kind, Float: x}
}

func decodeDuration(span source.Span, digits, unit string) *ast.Literal {
	nanos := map[string]int64{"ns": 1, "us": 1e3, "ms": 1e6, "s": 1e9, "m": 60e9, "h": 3600e9}[unit]
	if nanos == 0 {
		refuse(notANumber(span))
	}
	// Checking the size first keeps an exponent such as 1e999999 away from exact arithmetic.
	rough := decodeFloat(span, digits, ast.DurationLit, 64).Float
	if rough == 0 {
		return &ast.Literal{Loc: at(span), Kind: ast.DurationLit}
	}
	exact, ok := new(big.Rat).SetString(digits)
	if !ok || math.Abs(rough)*float64(nanos) >= math.MaxInt64 {
		checkNumber(span, ast.DurationLit, strconv.ErrRange)
	}
	exact.Mul(exact, new(big.Rat).SetInt64(nanos))
	return &ast.Literal{Loc: at(span), Kind: ast.DurationLit, Int: new(big.Int).Quo(exact.Num(), exact.Denom()).Int64()}
}

func checkNumber(span source.Span, kind ast.LiteralKind, err error) {
	switch {
	case err == nil:
	case !errors.Is(err, strconv.ErrRange):
		refuse(notANumber(span))
	case kind == ast.IntLit:
		refuse(source.Errorf(span, "this number is too large for an Int").WithHint("put an `L` after it to make it a Long"))
	case kind == ast.LongLit:
		refuse(source.Errorf(span, "this number is too large for a Long").WithHint(`put its digits in BigInt("...")`))
	case kind == ast.DurationLit:
		refuse(source.Errorf(span, "this duration is too long").WithHint("for no limit, use `Duration.Infinity`"))
	default:
		refuse(source.Errorf(span, "this number is too large for floating point").WithHint(`put its digits in BigDecimal("...")`))
	}
}

func decodeCharacter(span source.Span) int64 {
	text := span.Text()
	text = text[1 : len(text)-1]
	r, size := utf8.DecodeRuneInString(text)
	if r == '\\' {
		r, size = decodeEscape(span, text)
	}
	if size != len(text) {
		refuse(notOneCharacter(span))
	}
	if r > math.MaxUint16 {
		refuse(source.Errorf(span, "this character is too large for a Char, which holds one UTF-16 unit").WithHint("use double quotes to make it a String"))
	}
	return int64(r)
}

// parts decodes the texts of an interpolated string.
func (p *parse) parts(interpolator *token, texts []*token) []string {
	return slice.Map(texts, func(t *token) string {
		text := unixLines(t.text)
		if strings.Contains(text, "$") {
			text = strings.NewReplacer("$$", "$", `$"`, `"`).Replace(text)
		}
		if interpolator.text == "s" || interpolator.text == "f" {
			return unescape(p.span(t), text)
		}
		return text
	})
}

func unixLines(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

// unescape replaces the backslash escapes in text, which is part of the token at span.
func unescape(span source.Span, text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var out []byte
	for {
		i := strings.IndexByte(text, '\\')
		if i < 0 {
			return string(append(out, text...))
		}
		r, size := decodeEscape(span, text[i:])
		out, text = append(out, text[:i]...), text[i+size:]
		if utf16.IsSurrogate(r) && strings.HasPrefix(text, `\u`) {
			low, size := decodeEscape(span, text)
			if pair := utf16.DecodeRune(r, low); pair != utf8.RuneError {
				r, text = pair, text[size:]
			}
		}
		if utf16.IsSurrogate(r) { // WTF-8 gives a lone surrogate the three bytes that UTF-8 withholds
			out = append(out, 0xE0|byte(r>>12), 0x80|byte(r>>6)&0x3F, 0x80|byte(r)&0x3F)
		} else {
			out = utf8.AppendRune(out, r)
		}
	}
}

// decodeEscape returns the UTF-16 unit that the escape at the start of text stands for, and the escape's length.
func decodeEscape(span source.Span, text string) (unit rune, size int) {
	letter, size := utf8.DecodeRuneInString(text[1:])
	if i := strings.IndexRune(`btnfr"'\`, letter); i >= 0 {
		return rune("\b\t\n\f\r\"'\\"[i]), 2
	}
	if hex := strings.TrimLeft(text[1:], "u"); letter == 'u' && len(hex) >= 4 {
		if n, err := strconv.ParseUint(hex[:4], 16, 16); err == nil {
			return rune(n), len(text) - len(hex) + 4
		}
	}
	escape := text[:1+size]
	if i := strings.LastIndex(span.Text(), text); i >= 0 {
		span = span.File.Span(int(span.Start)+i, int(span.Start)+i+len(escape))
	}
	panic(refusal{source.Errorf(span, "`%s` is not an escape that Scala knows", escape).
		WithHint(`write \\ for a backslash; the other escapes are \n \t \r \b \f \" \' and \u with four hexadecimal digits`)})
}
