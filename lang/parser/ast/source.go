package ast

import "embed"

// Definition is the source of this package. What stores trees hashes it, to notice that their shape has changed.
//
//go:embed *.go
var Definition embed.FS
