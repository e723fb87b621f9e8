package regex

import (
	"strings"
	"unicode"

	"zrepl/lang/library/scala/core/number"
)

func isDigit(char rune) bool  { return '0' <= char && char <= '9' }
func isLetter(char rune) bool { return 'a' <= char|0x20 && char|0x20 <= 'z' }
func isSpace(char rune) bool  { return char == ' ' || '\t' <= char && char <= '\r' }
func isWord(char rune) bool   { return isLetter(char) || isDigit(char) || char == '_' }

func isVerticalSpace(char rune) bool { return endsLine(char, 0) || char == '\v' || char == '\f' }
func isLetterOrDigit(char rune) bool { return unicode.IsLetter(char) || unicode.IsDigit(char) }

func isUnicodeWord(char rune) bool {
	return unicode.In(char, unicode.L, unicode.Nl, unicode.Other_Alphabetic, unicode.M, unicode.Nd, unicode.Pc, unicode.Join_Control)
}

func in(tables ...*unicode.RangeTable) predicate {
	return func(char rune) bool { return unicode.In(char, tables...) }
}

// property reads what follows \p.
func (p *parser) property() predicate {
	var name []rune
	if !p.skip('{') {
		name = append(name, max(p.read(), 0))
	} else {
		for ; !p.skip('}'); name = append(name, p.read()) {
			if p.peek() == none {
				p.at++
				p.fail("Unclosed character family")
			}
		}
	}
	if len(name) == 0 {
		p.fail("Empty character family")
	}
	return p.propertyNamed(string(name))
}

func (p *parser) propertyNamed(name string) (members predicate) {
	if key, value, isPair := strings.Cut(name, "="); isPair {
		switch key = strings.ToLower(key); key {
		case "sc", "script":
			members = script(value)
		case "blk", "block":
			members = p.block(value)
		case "gc", "general_category":
			members = category(value, p.flags)
		}
		if members == nil {
			p.fail("Unknown Unicode property {name=<%s>, value=<%s>}", key, value)
		}
		return members
	}
	if block, ok := strings.CutPrefix(name, "In"); ok {
		return p.block(block)
	}
	short, isLong := strings.CutPrefix(name, "Is")
	if isLong {
		members = binaryProperty(short, p.flags)
	}
	if members == nil {
		members = category(short, p.flags)
	}
	if members == nil && isLong {
		members = script(short)
	}
	if members == nil {
		p.fail("Unknown character property name {%s}", name)
	}
	return members
}

func script(name string) predicate {
	for known, table := range unicode.Scripts {
		if strings.EqualFold(known, name) {
			return in(table)
		}
	}
	return nil
}

// block knows the commonest few, since Go has no table of them.
func (p *parser) block(name string) predicate {
	limits, ok := map[string][2]rune{
		"BASICLATIN": {0, 0x7f}, "LATIN1SUPPLEMENT": {0x80, 0xff}, "LATINEXTENDEDA": {0x100, 0x17f}, "LATINEXTENDEDB": {0x180, 0x24f},
		"COMBININGDIACRITICALMARKS": {0x300, 0x36f}, "GREEK": {0x370, 0x3ff}, "CYRILLIC": {0x400, 0x4ff}, "HEBREW": {0x590, 0x5ff},
		"ARABIC": {0x600, 0x6ff}, "HIRAGANA": {0x3040, 0x309f}, "KATAKANA": {0x30a0, 0x30ff}, "CJKUNIFIEDIDEOGRAPHS": {0x4e00, 0x9fff},
		"EMOTICONS": {0x1f600, 0x1f64f},
	}[strings.NewReplacer("_", "", " ", "", "-", "").Replace(strings.ToUpper(name))]
	if !ok {
		p.refuse("the Unicode block " + name)
	}
	return between(limits[0], limits[1])
}

// category finds a general category, a POSIX class or a test of java.lang.Character.
func category(name string, flags Flags) predicate {
	if flags&CaseInsensitive != 0 && (name == "Lu" || name == "Ll" || name == "Lt") {
		name = "LC"
	}
	if table, ok := unicode.Categories[name]; ok {
		return in(table)
	}
	switch name {
	case "LD", "javaLetterOrDigit":
		return isLetterOrDigit
	case "L1":
		return between(0, 0xff)
	case "ASCII":
		return between(0, 0x7f)
	case "all":
		return between(0, unicode.MaxRune)
	case "javaLowerCase", "javaUpperCase", "javaTitleCase", "javaAlphabetic", "javaIdeographic", "javaLetter", "javaDigit":
		return binaryProperty(strings.TrimPrefix(name, "java"), flags)
	case "javaDefined":
		return binaryProperty("Assigned", flags)
	}
	if test, ok := strings.CutPrefix(name, "java"); ok {
		return number.CharacterTest("is" + test)
	}
	return posixClass(name, flags)
}

// posixClass covers ASCII alone, unless the flags have UnicodeClasses.
func posixClass(name string, flags Flags) predicate {
	var ascii predicate
	switch name {
	case "Punct":
		ascii = func(char rune) bool { return '!' <= char && char <= '~' && !isLetter(char) && !isDigit(char) }
	case "Lower", "Upper", "Alpha", "Digit", "Alnum", "Graph", "Print", "Blank", "Cntrl", "XDigit", "Space":
		members := binaryProperty(name, flags)
		ascii = func(char rune) bool { return char < 0x80 && members(char) }
	default:
		return nil
	}
	if flags&UnicodeClasses != 0 {
		return binaryProperty(name, flags)
	}
	return ascii
}

func binaryProperty(name string, flags Flags) predicate {
	lower, upper, title := number.CharacterTest("isLowerCase"), number.CharacterTest("isUpperCase"), unicode.IsTitle
	if flags&CaseInsensitive != 0 {
		cased := anyOf(lower, upper, title)
		lower, upper, title = cased, cased, cased
	}
	alphabetic, graphic := number.CharacterTest("isAlphabetic"), not(in(unicode.Z, unicode.Cc, unicode.Cs, unicode.Cn))
	return map[string]predicate{
		"LOWER": lower, "LOWERCASE": lower, "UPPER": upper, "UPPERCASE": upper, "TITLECASE": title,
		"ALPHA": alphabetic, "ALPHABETIC": alphabetic, "ALNUM": anyOf(alphabetic, unicode.IsDigit),
		"LETTER": unicode.IsLetter, "DIGIT": unicode.IsDigit, "WORD": isUnicodeWord,
		"SPACE": unicode.IsSpace, "WHITESPACE": unicode.IsSpace, "BLANK": anyOf(in(unicode.Zs), between('\t', '\t')),
		"PUNCT": unicode.IsPunct, "PUNCTUATION": unicode.IsPunct, "CNTRL": unicode.IsControl, "CONTROL": unicode.IsControl,
		"XDIGIT": in(unicode.Nd, unicode.Hex_Digit), "HEXDIGIT": in(unicode.Nd, unicode.Hex_Digit),
		"GRAPH": graphic, "PRINT": anyOf(graphic, in(unicode.Zs)), "ASSIGNED": not(in(unicode.Cn)),
		"IDEOGRAPHIC": in(unicode.Ideographic), "JOINCONTROL": in(unicode.Join_Control),
		"NONCHARACTERCODEPOINT": in(unicode.Noncharacter_Code_Point),
	}[strings.ReplaceAll(strings.ToUpper(name), "_", "")]
}
