package repl

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"zrepl/internal/session"
	"zrepl/lang/check"
	"zrepl/lang/slice"
)

// Complete returns the sorted words that could replace the end of a text, and that end. The entry goes on with after.
// It runs none of the user's code. While Read waits for a line, it must be called on another goroutine than Read.
func (r *REPL) Complete(text, after string) (candidates []string, partial string) {
	if entry := strings.TrimLeft(text, " "); isCommand(entry) {
		c, argument, _ := parseCommand(entry)
		switch {
		case !strings.ContainsAny(entry, " \n"):
			for _, c := range commands() {
				candidates = append(candidates, ":"+c.name)
			}
			return matching(candidates, entry)
		case strings.Contains(c.argument, "FILE"):
			return completePath(strings.TrimPrefix(strings.TrimLeft(argument, " "), "-f "))
		case strings.Contains(c.argument, "|"):
			choices := strings.Split(strings.Trim(c.argument, "[]"), "|")
			return matching(slices.DeleteFunc(choices, func(choice string) bool { return choice == "N" }), strings.TrimLeft(argument, " "))
		}
	}
	r.inspect(text, func(inspector session.Inspector, code string) {
		offers, start := inspector.Complete(code+after, len(code))
		candidates, partial = slice.Map(offers, func(offer check.Declaration) string { return offer.Name }), code[start:]
	})
	return candidates, partial
}

func matching(candidates []string, partial string) ([]string, string) {
	candidates = slices.DeleteFunc(candidates, func(word string) bool { return !strings.HasPrefix(word, partial) })
	slices.Sort(candidates)
	return slices.Compact(candidates), partial
}

func completePath(path string) (names []string, partial string) {
	folder, partial := filepath.Split(pathOf(path))
	entries, _ := os.ReadDir(filepath.Clean(folder)) // A folder that cannot be read offers nothing.
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() {
			name += "/"
		}
		names = append(names, name)
	}
	if partial == "" {
		names = slices.DeleteFunc(names, func(name string) bool { return name[0] == '.' })
	}
	return matching(names, partial)
}

// Signatures returns those of a method, if a text ends where one of its arguments is due. It is called as Complete is.
func (r *REPL) Signatures(text, after string) (signatures []string) {
	if endsWith(words(text), "( ,") {
		r.inspect(text, func(inspector session.Inspector, code string) {
			for _, overload := range inspector.Signatures(code+after, len(code)) {
				signatures = append(signatures, overload.Signature)
			}
		})
	}
	return signatures
}

// inspect puts a question about the code in the start of an entry.
func (r *REPL) inspect(text string, ask func(inspector session.Inspector, code string)) {
	if r.tool.Load() != nil {
		return // The line is a command of :step's, and the session is not there to be asked.
	}
	code := codeOf(text)
	if startsWithDot(code) {
		code = r.lastStatement + "\n" + indentStep + code
	}
	s := r.Session()
	s.Between(func() { ask(s.Inspector(), code) })
}
