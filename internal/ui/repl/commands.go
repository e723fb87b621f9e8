package repl

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"zrepl/internal/report"
	"zrepl/lang/source"
)

// command is an entry that starts with a colon.
type command struct {
	name string
	// argument is how help writes what follows the name. It is required unless it is in square brackets.
	// A CODE may take several lines, and both a CODE and a FILE are completed.
	argument string
	help     string
	run      func(r *REPL, argument string) error
}

// commands lists the commands in the order of :help, which also decides what an abbreviation means.
func commands() []command {
	return []command{
		{"help", "", "list the commands", (*REPL).help},
		{"env", "", "list what you have defined, and earlier results", (*REPL).env},
		{"fibers", "", "draw the tree of live fibers", (*REPL).fibers},
		{"cause", "", "draw the last failure as a tree", (*REPL).cause},
		{"desugar", "CODE", "show for-comprehensions as flatMap and map", (*REPL).desugar},
		{"doc", "NAME", "look a name up in the reference", (*REPL).doc},
		{"type", "CODE", "show the type of code, and run nothing", (*REPL).typeOf},
		{"time", "CODE", "evaluate, and say how long it took", (*REPL).time},
		{"trace", "CODE", "evaluate on the instant clock, and draw the timeline", (*REPL).trace},
		{"explore", "CODE", "list every outcome that some schedule gives", (*REPL).explore},
		{"step", "CODE", "be the scheduler; :step N follows outcome N of :explore", (*REPL).step},
		{"load", "FILE", "evaluate a file as one entry", (*REPL).load},
		{"reload", "", "load the same files again", (*REPL).reload},
		{"save", "[-f] FILE", "write the session as a script; -f replaces a file", (*REPL).save},
		{"show", "", "print the last result in full", (*REPL).show},
		{"edit", "[FILE]", "edit the last entry or a file, then evaluate it", (*REPL).edit},
		{"clock", "[real|instant]", "show the clock, or say whether sleeps take real time", (*REPL).clock},
		{"seed", "[N|off]", "show the schedule, or take a random one from a seed", (*REPL).seed},
		{"reset", "", "interrupt all fibers and forget all definitions", (*REPL).reset},
		{"quit", "", "interrupt all fibers and leave", (*REPL).quit},
	}
}

func (c command) usage() string { return strings.TrimSpace(":" + c.name + " " + c.argument) }

// isCommand tells a command from code that starts with an operator such as ::.
func isCommand(text string) bool {
	return text == ":" || len(text) > 1 && text[0] == ':' && (text[1] == '?' || unicode.IsLetter(rune(text[1])))
}

// parseCommand splits an entry into its command, which may be abbreviated, and the rest.
func parseCommand(text string) (command, string, error) {
	text = strings.TrimLeftFunc(text, unicode.IsSpace)
	name, argument := text[1:], ""
	if end := strings.IndexFunc(text, unicode.IsSpace); end >= 0 {
		name, argument = text[1:end], text[end:]
	}
	all := commands()
	at := slices.IndexFunc(all, func(c command) bool { return strings.HasPrefix(c.name, strings.TrimPrefix(name, "?")) })
	if at < 0 {
		return command{}, "", source.Errorf(source.Span{}, "there is no command `:%s`", name).WithHint(":help lists the commands")
	}
	return all[at], argument, nil
}

func takesCode(text string) bool {
	c, argument, _ := parseCommand(text)
	return c.argument == "CODE" && strings.TrimSpace(argument) != ""
}

// codeOf returns the source text in an entry.
func codeOf(text string) string {
	if isCommand(strings.TrimSpace(text)) {
		_, text, _ = parseCommand(text)
		return strings.TrimLeft(text, " ")
	}
	return text
}

func (r *REPL) command(text string) error {
	c, argument, err := parseCommand(text)
	if err != nil {
		return err
	}
	argument = strings.TrimSpace(argument)
	optional := strings.HasSuffix(c.argument, "]")
	if !optional && (argument == "") != (c.argument == "") {
		return usageError(c.name)
	}
	return c.run(r, argument)
}

func usageError(name string) error {
	c, _, _ := parseCommand(":" + name)
	return fmt.Errorf("the command is written `%s`", c.usage())
}

func asDiagnostic(err error) *source.Diagnostic {
	if diagnostic, ok := errors.AsType[*source.Diagnostic](err); ok {
		return diagnostic
	}
	return &source.Diagnostic{Message: err.Error()}
}

func (r *REPL) help(string) error {
	for _, c := range commands() {
		r.println(r.OutPalette.Paint(report.Accent, fmt.Sprintf("%-22s", c.usage())) + c.help)
	}
	r.println(`
An effect is run and its Exit printed; x <- effect keeps its result; val runs nothing.
The last result is called it. Tab completes, and Ctrl-R searches the history.
Ctrl-C interrupts an entry, and a second Ctrl-C abandons it.`)
	return nil
}

func (r *REPL) quit(string) error {
	r.left = true
	return nil
}
