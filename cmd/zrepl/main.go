// Zrepl is a prompt and script interpreter for Scala with ZIO built in.
package main

import (
	"os"

	"zrepl/internal/memory"
	"zrepl/internal/ui/cli"
)

func main() {
	memory.Tune()
	os.Exit(cli.Main(os.Args[1:]))
}
