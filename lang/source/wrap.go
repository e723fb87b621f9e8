package source

import "strings"

// PageWidth is how many columns a report for a terminal may take.
const PageWidth = 80

// Wrap breaks text into lines of at most width columns: at spaces, and within a word only if that is too long.
func Wrap(text string, width int) []string {
	var lines []string
	start, space, used := 0, -1, 0
	for i, r := range text {
		if r == ' ' {
			space = i
		}
		if used += Columns(string(r)); used <= width || r == ' ' {
			continue
		}
		end := i
		if space > start {
			end = space + 1
		}
		lines = append(lines, strings.TrimRight(text[start:end], " "))
		start, space, used = end, -1, Columns(text[end:i]+string(r))
	}
	return append(lines, text[start:])
}
