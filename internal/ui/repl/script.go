package repl

import (
	"slices"
	"strings"

	"zrepl/internal/session"
)

// script is the statements that have succeeded, from which :save makes a program.
type script struct {
	statements []session.Result
	// lastStatement is what a line that starts with a dot continues, even if it failed.
	lastStatement string
	lastSucceeded bool
	saved         map[string]string // what :save last wrote, by path
}

func (s *script) record(result session.Result) {
	s.lastStatement, s.lastSucceeded = result.Span.Text(), result.Succeeded
	if result.Succeeded {
		result.Shown = nil
		s.statements = append(s.statements, result)
	}
}

// reopen takes back the last statement, so that it can be continued.
func (s *script) reopen() string {
	if s.lastSucceeded {
		s.statements, s.lastSucceeded = s.statements[:len(s.statements)-1], false
	}
	return s.lastStatement
}

// asProgram returns the program. A result that was used later gets its name, and only the latest application stays.
func (s *script) asProgram() string {
	return "#!/usr/bin/env zrepl\n" + s.text(map[string]bool{}, func(session.Result) bool { return true })
}

// neededBy returns the statements that some code draws on: those that define its names, and those that act on all code.
func (s *script) neededBy(code string) string {
	used := map[string]bool{}
	for _, word := range words(code) {
		used[word] = true
	}
	return s.text(used, func(statement session.Result) bool {
		first, _, _ := strings.Cut(statement.Span.Text(), " ")
		return !statement.IsApplication && (slices.Contains([]string{"import", "export", "implicit", "given", "extension"}, first) ||
			slices.ContainsFunc(statement.Defined, func(name string) bool { return used[name] }) ||
			statement.KeptAs != "" && (used[statement.KeptAs] || used[session.LastResult]))
	})
}

// text returns the statements that are wanted. It goes from the last to the first, so that when isWanted is asked,
// used holds the names that later statements need.
func (s *script) text(used map[string]bool, isWanted func(session.Result) bool) string {
	var lines []string
	hasApplication := false
	for _, statement := range slices.Backward(s.statements) {
		if statement.IsApplication && hasApplication || !isWanted(statement) {
			continue
		}
		hasApplication = hasApplication || statement.IsApplication
		text := statement.Span.Text()
		for _, name := range statement.Defined {
			delete(used, name)
		}
		if name := statement.KeptAs; name != "" && (used[name] || used[session.LastResult]) {
			if used[session.LastResult] {
				lines = append(lines, "val "+session.LastResult+" = "+name)
				delete(used, session.LastResult)
			}
			if statement.WasEffect {
				text = name + " <- " + text
			} else {
				text = "val " + name + " = " + text
			}
		}
		for _, word := range words(statement.Span.Text()) {
			used[word] = true
		}
		lines = append(lines, text)
	}
	slices.Reverse(lines)
	return strings.Join(lines, "\n") + "\n"
}
