package terminal

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"zrepl/internal/report"
	"zrepl/lang/slice"
)

const (
	historyLimit = 2000    // entries that can be recalled
	historyTail  = 1 << 20 // bytes of the file that are read to find them
	// In the file, lineBreak stands for a line break, unless it follows Ctrl-V. No entry holds a control character.
	lineBreak, quotedBreak = "↵", "\x16↵"
)

var (
	encoder = strings.NewReplacer("\n", lineBreak, lineBreak, quotedBreak)
	decoder = strings.NewReplacer(lineBreak, "\n", quotedBreak, lineBreak)
)

// tidy returns an entry as the history keeps it.
func tidy(entry string) string { return report.Inert(strings.TrimRight(entry, " \n")) }

// History is a private file with one entry on each line. It is only ever appended to, each entry in one write,
// so neither a second prompt, a full disk nor a kill can harm what it holds.
type History struct {
	path string // empty if no history is kept
	last string
}

// UserHistory returns the history in $ZREPL_HISTORY, or else in the user's state directory.
func UserHistory() *History {
	if path, set := os.LookupEnv("ZREPL_HISTORY"); set {
		return &History{path: path}
	}
	state := os.Getenv("XDG_STATE_HOME")
	if !filepath.IsAbs(state) { // The XDG specification says to ignore a relative path.
		home, err := os.UserHomeDir()
		if err != nil {
			return new(History)
		}
		state = filepath.Join(home, ".local", "state")
	}
	return &History{path: filepath.Join(state, "zrepl", "history")}
}

// load returns the latest entries. A history that cannot be read is an empty one.
func (h *History) load() []string {
	file, err := os.Open(h.path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	text, whole := tail(file, historyTail)
	entries := strings.Split(text, "\n")
	if !whole && len(entries) > 1 {
		entries = entries[1:]
	}
	entries = entries[max(len(entries)-1-historyLimit, 0) : len(entries)-1]
	return slice.Map(entries, func(line string) string { return tidy(decoder.Replace(line)) })
}

// tail returns up to size bytes from the end of a file, and whether that is all of it.
func tail(file *os.File, size int64) (text string, whole bool) {
	end, _ := file.Seek(0, io.SeekEnd)
	start := max(end-size, 0)
	data, _ := io.ReadAll(io.NewSectionReader(file, start, end-start))
	return string(data), start == 0
}

// add appends an entry. After a failure it keeps no more, so that the user hears of it once.
func (h *History) add(entry string) (err error) {
	if entry = encoder.Replace(tidy(entry)); h.path == "" || entry == h.last {
		return nil
	}
	h.last = entry
	defer func() {
		if err != nil {
			h.path = ""
		}
	}()
	if err := os.MkdirAll(filepath.Dir(h.path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(h.path, os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	if end, _ := tail(file, 1); end != "" && end != "\n" {
		entry = "\n" + entry // An earlier write was cut short.
	}
	_, err = file.WriteString(entry + "\n")
	return errors.Join(err, file.Close())
}
