package repl

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"zrepl/lang/check"
	"zrepl/lang/slice"
)

// Complete returns the sorted words that could replace the end of a text, and that end. It runs none of the
// user's code. While Read waits for a line, it must be called on another goroutine than Read.
func (r *REPL) Complete(text string) (candidates []string, partial string) {
	if r.tool.Load() != nil {
		return nil, "" // The line is a command of :step's, and the session is not there to be asked.
	}
	if entry := strings.TrimLeft(text, " "); isCommand(entry) {
		c, argument, _ := parseCommand(entry)
		switch {
		case !strings.Contains(entry, " "):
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
		text = argument
	}
	return r.completeCode(text)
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

func (r *REPL) completeCode(text string) (names []string, partial string) {
	if startsWithDot(text) {
		text = "(" + r.lastStatement + ")" + text
	}
	s := r.Session()
	s.Between(func() {
		offers, start := s.Inspector().Complete(text, len(text))
		names, partial = slice.Map(offers, func(offer check.Declaration) string { return offer.Name }), text[start:]
	})
	return names, partial
}
