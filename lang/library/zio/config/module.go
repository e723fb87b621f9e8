// Package config is the part of the built-in library that describes and loads configuration.
package config

import (
	"embed"

	"zrepl/lang/eval/vm"
)

//go:embed *.z
var sources embed.FS

// Module returns the declarations of Config and ConfigProvider.
func Module() vm.Module { return vm.Module{Sources: sources} }
