// Package config is the part of the built-in library that describes and loads configuration.
package config

import (
	"crypto/subtle"
	"embed"

	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

//go:embed *.z
var sources embed.FS

// Module returns the declarations of Config and ConfigProvider.
func Module() vm.Module {
	return vm.Module{Sources: sources, Natives: vm.Natives{"zio.Config.Secret.isSame": isSame}}
}

// isSame compares two texts in a time that does not tell where they differ.
func isSame(t *vm.Thread, own, other vm.Value) vm.Value {
	secret, guess := []byte(t.Text(own)), t.Text(other)
	fitted := make([]byte, len(secret))
	copy(fitted, guess)
	return rt.Bool(subtle.ConstantTimeCompare(secret, fitted) == 1 && len(guess) == len(secret))
}
