package terminal

import (
	"errors"
	"os"

	"github.com/fatih/color"

	"zrepl/internal/report"
)

// ColorMode says when to use colour. It is the value of a flag.
type ColorMode string

// The colour modes.
const (
	Auto   ColorMode = "auto"
	Always ColorMode = "always"
	Never  ColorMode = "never"
)

func (m ColorMode) String() string { return string(m) }

// Type names the flag's value in help.
func (ColorMode) Type() string { return "WHEN" }

// Set reads a mode.
func (m *ColorMode) Set(text string) error {
	if *m = ColorMode(text); *m != Auto && *m != Always && *m != Never {
		return errors.New("it must be auto, always or never")
	}
	return nil
}

// Palette returns the colours for one stream, or nil if it gets none.
func (m ColorMode) Palette(stream *os.File) report.Palette {
	if m == Never || m != Always && (os.Getenv("NO_COLOR") != "" || IsDumb() || !IsTerminal(stream)) {
		return nil
	}
	colors := [...]*color.Color{
		report.Strong:   color.New(color.Bold),
		report.Faint:    color.New(color.Faint),
		report.Good:     color.New(color.FgGreen),
		report.Bad:      color.New(color.FgRed),
		report.Doubtful: color.New(color.FgYellow),
		report.Accent:   color.New(color.FgCyan),
		report.Keyword:  color.New(color.FgMagenta),
		report.Literal:  color.New(color.FgGreen),
	}
	for _, c := range colors {
		c.EnableColor()
	}
	return func(role report.Role, text string) string { return colors[role].Sprint(text) }
}
