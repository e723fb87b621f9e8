package replay

import (
	"regexp"
	"strings"
	"sync"

	"zrepl/internal/recorded"
)

// masks remembers outputs with their fiber numbers and timestamps hidden, since most runs print what an earlier one did.
type masks map[string]string

const (
	maxMasks      = 1000
	maxMaskLength = 1 << 14
)

var fiberNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(fibers: |#N, )#\d+|<fiber \d+>`) })

func (m masks) of(stdout string) string {
	has := func(mark string) bool { return strings.Contains(stdout, mark) }
	if !has("fiber") && !has("Runtime(") && !has("timestamp=") && !has("ZScheduler-") && !has("zio-default-") {
		return stdout
	}
	masked, known := m[stdout]
	if known {
		return masked
	}
	masked = recorded.Mask(stdout)
	if has("fibers: ") || has("<fiber ") {
		for last := ""; masked != last; {
			last, masked = masked, fiberNumber().ReplaceAllString(masked, "$1#N")
		}
	}
	if len(m) == maxMasks {
		clear(m)
	}
	if len(stdout) < maxMaskLength {
		m[stdout] = masked
	}
	return masked
}
