// Package scripts holds the example programs.
package scripts

import (
	"embed"
	"io/fs"
)

//go:embed *.z confusions/*.z
var files embed.FS

// Files returns the examples.
func Files() fs.FS { return files }

// Names returns the paths of the examples in Files, in reading order.
func Names() []string {
	// Glob fails only on a malformed pattern.
	tour, _ := fs.Glob(files, "*.z")
	confusions, _ := fs.Glob(files, "confusions/*.z")
	return append(tour, confusions...)
}
