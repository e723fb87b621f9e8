package source

import (
	"fmt"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns the file that data holds: UTF-8, or UTF-16 if it starts with a byte order mark.
// A carriage return on its own ends a line.
func Decode(name string, data []byte) (*File, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", name, err)
	}
	return NewFile(name, strings.NewReplacer("\r\n", "\r\n", "\r", "\n").Replace(string(text))), nil
}
