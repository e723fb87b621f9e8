package java

import (
	"slices"
	"time"

	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// regions holds those that a run has loaded.
type regions struct{ byID map[string]*time.Location }

// notRegions are names that Go can load and that are no ZoneId.
var notRegions = []string{"Local", "Factory", "EST", "MST", "HST", "ROC", "GMT+0", "GMT-0"}

// region returns nil if there is none of that name.
func region(t *vm.Thread, name Value) *time.Location {
	loaded, id := vm.State[regions](t), t.Text(name)
	if location := loaded.byID[id]; location != nil {
		return location
	}
	if !hasRegions {
		t.Stop(vm.Unsupported, "in the browser, zrepl does not have regional time zones, such as "+id, "use UTC, or a fixed offset such as ZoneOffset.ofHours(1)")
	}
	if id == "" || id[0] < 'A' || id[0] > 'Z' || slices.Contains(notRegions, id) {
		return nil
	}
	location, err := time.LoadLocation(id)
	if err != nil {
		return nil
	}
	if loaded.byID == nil {
		loaded.byID = map[string]*time.Location{}
	}
	loaded.byID[id] = location
	return location
}

func zoneNatives() vm.Natives {
	return vm.Natives{
		"java.time.Regions.exists": func(t *vm.Thread, id Value) Value { return rt.Bool(region(t, id) != nil) },
		"java.time.Regions.offsetAt": func(t *vm.Thread, id, second Value) Value {
			_, offset := timeAt(t, second).In(region(t, id)).Zone()
			return rt.Int(offset)
		},
		"java.time.Regions.abbreviationAt": func(t *vm.Thread, id, second Value) Value {
			name, _ := timeAt(t, second).In(region(t, id)).Zone()
			return vm.String(name)
		},
		"java.time.Regions.local": func(t *vm.Thread) Value {
			if t.World.Zone == nil {
				return vm.String("Etc/UTC")
			}
			return vm.String(t.World.Zone())
		},
	}
}
