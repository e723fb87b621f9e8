package repl

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"zrepl/lang/source"
)

// prompts is the names whose `name>` starts an entry in a transcript.
type prompts []string

// prompts leaves out a name that the user has defined, since `z> 0` is then a comparison.
func (r *REPL) prompts() prompts {
	return slices.DeleteFunc(prompts{"z", "scala"}, r.Session().Defines)
}

var (
	// continuedLine matches the start of an entry's further line, here and in Scala's REPL.
	continuedLine = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\s+\|( |$)`) })
	// scalaResult matches the line in which Scala's REPL names a result.
	scalaResult = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\s*(?:val )?(res\d+): `) })
)

// cut returns what follows the prompt that a text starts with.
func (p prompts) cut(text string) (rest string, found bool) {
	text = strings.TrimLeftFunc(strings.TrimPrefix(text, source.BOM), unicode.IsSpace)
	for _, name := range p {
		if rest, found = strings.CutPrefix(text, name+">"); found && (rest == "" || rest[0] == ' ' || rest[0] == '\n') {
			return strings.TrimPrefix(rest, " "), true
		}
	}
	return "", false
}

// start reports whether a text is a transcript.
func (p prompts) start(text string) bool {
	_, found := p.cut(text)
	return found
}

// entries returns what was typed in a transcript, without the prompts and the output. Of other text it returns nil.
func (p prompts) entries(text string) (entries []string) {
	if !p.start(text) {
		return nil
	}
	var typed [][]string
	results := map[string]int{}
	inOutput := true
	for line := range strings.SplitSeq(text, "\n") {
		last := len(typed) - 1
		if code, found := p.cut(line); found {
			typed, inOutput = append(typed, []string{code}), false
		} else if bar := continuedLine().FindString(line); !inOutput && bar != "" {
			typed[last] = append(typed[last], line[len(bar):])
		} else if !inOutput && isUnfinished(strings.Join(typed[last], "\n")) {
			typed[last] = append(typed[last], line)
		} else if inOutput = true; scalaResult().MatchString(line) {
			results[scalaResult().FindStringSubmatch(line)[1]] = last
		}
	}
	for _, lines := range typed {
		entries = append(entries, strings.Join(lines, "\n"))
	}
	// Scala numbers its results in another way, so those that are used later are given their names.
	for i, entry := range entries {
		for _, word := range words(entry) {
			if at, isResult := results[word]; isResult && at < i {
				entries[at] = "val " + word + " = " + entries[at]
				delete(results, word)
			}
		}
	}
	return entries
}
