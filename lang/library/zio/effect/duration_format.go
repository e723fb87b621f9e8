package effect

import (
	"fmt"
	"math/big"
	"strings"
	"time"
)

// isoDuration writes ISO 8601 as Java does, where each part carries the sign.
func isoDuration(nanos *big.Int) string {
	sign, text := "", "PT"
	if nanos.Sign() < 0 {
		sign = "-"
	}
	hours, underAnHour := new(big.Int).QuoRem(new(big.Int).Abs(nanos), big.NewInt(int64(time.Hour)), new(big.Int))
	if hours.Sign() > 0 {
		text += fmt.Sprintf("%s%dH", sign, hours)
	}
	d := time.Duration(underAnHour.Int64())
	if minutes := int64(d / time.Minute); minutes > 0 {
		text += fmt.Sprintf("%s%dM", sign, minutes)
	}
	if rest := d % time.Minute; rest > 0 || nanos.Sign() == 0 {
		fraction := strings.TrimRight(fmt.Sprintf(".%09d", int64(rest%time.Second)), "0")
		text += fmt.Sprintf("%s%d%sS", sign, int64(rest/time.Second), strings.TrimSuffix(fraction, "."))
	}
	return text
}

// renderDuration names the parts that are not zero. Milliseconds are left out from a minute up.
func renderDuration(d time.Duration) string {
	units := []struct {
		name string
		size time.Duration
	}{{"d", 24 * time.Hour}, {"h", time.Hour}, {"m", time.Minute}, {"s", time.Second}, {"ms", time.Millisecond}}
	switch {
	case d.Milliseconds() == 0:
		return fmt.Sprintf("%d ns", int64(d))
	case d < time.Second:
		return fmt.Sprintf("%d ms", d.Milliseconds())
	case d >= time.Minute:
		units = units[:4]
	}
	var parts []string
	for _, unit := range units {
		if d >= unit.size {
			parts = append(parts, fmt.Sprintf("%d %s", int64(d/unit.size), unit.name))
		}
		d %= unit.size
	}
	return strings.Join(parts, " ")
}
