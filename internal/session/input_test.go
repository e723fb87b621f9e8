package session_test

import (
	"io"
	"strings"
	"testing"

	"zrepl/internal/session"
	"zrepl/lang/eval/world"
)

// typist is a console whose user types the next line whenever the program prints "go".
type typist struct {
	printed  strings.Builder
	lines    []string
	allowed  int
	requests []func(string, error)
}

func (u *typist) Write(text []byte) (int, error) {
	if string(text) == "go\n" {
		u.allowed++
		u.answer()
	}
	return u.printed.Write(text)
}

func (u *typist) ReadLine(deliver func(string, error)) {
	u.requests = append(u.requests, deliver)
	u.answer()
}

func (u *typist) answer() {
	for ; u.allowed > 0 && len(u.requests) > 0; u.allowed, u.requests = u.allowed-1, u.requests[1:] {
		if len(u.lines) == 0 {
			u.requests[0]("", io.EOF)
			continue
		}
		u.requests[0](u.lines[0], nil)
		u.lines = u.lines[1:]
	}
}

func TestReadingLines(t *testing.T) {
	const start = `def waiting[A](read: Task[A]) = read.fork <* yieldNow` + "\n"
	for name, c := range map[string]struct {
		script, want string
		end          session.End
	}{
		"only the reader waits":      {script: `waiting(Console.readLine).flatMap(debug("go") *> _.join).debug`, want: "go\none\n"},
		"plain code waits alone too": {script: `waiting(attempt(scala.io.StdIn.readLine())).flatMap(debug("go") *> _.join).debug`, want: "go\none\n"},
		"an interrupted read loses no line": {
			script: `waiting(Console.readLine).flatMap(_.interrupt) *> debug("go") *> Console.readLine.debug`, want: "go\none\n",
		},
		"nor does one interrupted as its line arrives": {
			script: `waiting(Console.readLine).flatMap(debug("go") *> _.interruptFork) *> yieldNow *> Console.readLine.debug`, want: "go\none\n",
		},
		"each line goes to one reader, and the rest meet the end": {
			script: `foreach(1 to 3)(_ => waiting(Console.readLine.option)).flatMap(all => debug("go").repeatN(2) *> foreach(all)(_.join)).map(_.sorted).debug`,
			want:   "go\ngo\ngo\nVector(None, Some(one), Some(two))\n",
		},
		"an abandoned read hides no hang": {script: `waiting(Console.readLine).flatMap(_.interrupt) *> never`, end: session.Hang},
	} {
		user := &typist{lines: []string{"one", "two"}}
		outcome := load(t, start+c.script).Run(session.Options{World: &world.World{Out: user, Input: user}})
		if outcome.End != c.end || user.printed.String() != c.want {
			t.Errorf("%s: got %+v and %q, want %q", name, outcome, &user.printed, c.want)
		}
	}
}
