package disk

import (
	"os"
	"strings"
	"time"
)

// LocalZone names the machine's time zone: by TZ, by the region that /etc/localtime links to, or by its present offset.
func LocalZone() string {
	name := strings.TrimPrefix(os.Getenv("TZ"), ":")
	if name != "" && name[0] != '/' {
		return strings.TrimPrefix(name, "posix/")
	}
	if name == "" {
		name = "/etc/localtime"
	}
	link, _ := os.Readlink(name)
	for _, file := range []string{name, link} {
		if _, region, ok := strings.Cut(file, "zoneinfo/"); ok {
			return strings.TrimPrefix(region, "posix/")
		}
	}
	return time.Now().Format("GMT-07:00")
}
