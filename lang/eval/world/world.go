// Package world is everything outside a running program, apart from the clock. The prompt, the explorer, the
// course and the browser each supply their own.
package world

import "io"

// World is the one door from a program to the outside.
type World struct {
	Out, Err io.Writer
	// Input is standard input. If nil, it is at its end.
	Input Input
	Files Files
	// Resources lists the folders that stand for the class path, besides src/main/resources.
	Resources []string
	Args      []string
	// Env holds the environment variables, each as name=value.
	Env []string
	// Zone names the local time zone, when a program first needs it. If nil, that is UTC.
	Zone func() string
	// Seed starts every random generator that the program does not seed itself.
	Seed int64
	// Traces makes causes and fiber ids print script positions in place of dots.
	Traces bool
	// Testing, if set, makes a spec run for a tool, and print no report of its own.
	Testing *Testing
}

// Input is a source of lines.
type Input interface {
	// ReadLine asks for the next line, without its ending. It calls deliver exactly once, at any time and on any
	// goroutine, with io.EOF at the end. Requests are served in order.
	ReadLine(deliver func(line string, err error))
}
