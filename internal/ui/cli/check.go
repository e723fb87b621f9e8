package cli

import (
	"github.com/spf13/cobra"

	"zrepl/internal/session"
)

func (c *cli) checkCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "check PATH...",
		Short: "Report errors and warnings, and run nothing",
		Long:  "Checks the files as one program. The exit status is 2 if there is an error; warnings leave it at 0.",
		Example: `  zrepl check app.z
  zrepl check app.z helpers.z
  zrepl check .`,
		Args: needsFiles,
		Run: func(_ *cobra.Command, names []string) {
			c.withTests = true
			c.load(names, session.LoadOptions{CheckOnly: true})
		},
	}
}
