package cli

import (
	"errors"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"zrepl/internal/reference"
	"zrepl/internal/session"
	"zrepl/lang/source"
)

func (c *cli) docCommand() *cobra.Command {
	var list bool
	command := &cobra.Command{
		Use:   "doc [NAME]",
		Short: "Look a name up in the reference",
		Long: `Shows the signature of a name and what it does. ZIO#timeout is a method, and ZIO.sleep a member of an object.
A type lists its members, and with no name the types are listed. The exit status is 1 if there is no such name.`,
		Example: `  zrepl doc ZIO#timeout
  zrepl doc onInterrupt
  zrepl doc Promise
  zrepl doc --list`,
		RunE: func(_ *cobra.Command, names []string) error {
			switch {
			case list && len(names) > 0:
				return errors.New("give either --list or a name, not both")
			case len(names) > 1:
				return errors.New("doc takes one name (see zrepl doc --help)")
			case list:
				c.showDoc(strings.Join(reference.New().Names(), "\n"), nil)
			default:
				c.showDoc(reference.New().Describe(strings.Join(names, ""), c.color.Palette(os.Stdout)))
			}
			return nil
		},
	}
	command.Flags().BoolVar(&list, "list", false, "print every name of ZIO's, one a line")
	return command
}

func (c *cli) showDoc(text string, err error) {
	if unknown, ok := errors.AsType[*source.Diagnostic](err); ok {
		c.diagnose(unknown)
		c.status = session.StatusFailure
		return
	}
	c.say(text)
}
