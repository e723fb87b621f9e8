package recorded

import (
	"slices"
	"testing"
)

func TestParse(t *testing.T) {
	got := Parse("== exit 0 (2 of 3 runs)\na \nb\n== exit 1 (1 of 3 runs)\n== hangs (1 of 3 runs)\n")
	if want := []Outcome{{Exit(0), "a\nb"}, {Exit(1), ""}, {Hangs, ""}}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheJVMAndZreplMaskAlike(t *testing.T) {
	for jvm, zrepl := range map[string]string{
		"Interrupt(Runtime(7,1700,App.run(App.scala:3)),Stack trace for thread \"zio-fiber-7\":\n\tat App.run(App.scala:3))": `Interrupt(Runtime(2,...),Stack trace for thread "zio-fiber-2":...)`,
		"Fail(e,Stack trace for thread \"zio-fiber-\":\n)":                                                                   `Fail(e,Stack trace for thread "zio-fiber-":...)`,
		"timestamp=2027-01-01 thread=#zio-fiber-12,4 cause=\"x\n\" location=a file=b line=3":                                 `timestamp=1970 thread=#zio-fiber-2 cause="x"`,
		"\x1b[31mZScheduler-Worker-3\x1b[0m \n\n":                                                                            "zio-default-blocking-1",
	} {
		if Mask(jvm) != Mask(zrepl) {
			t.Errorf("%q differs from %q", Mask(jvm), Mask(zrepl))
		}
	}
}

func TestATallyReadsBack(t *testing.T) {
	tally := Tally{{Hangs, ""}: 1, {Exit(0), "a\nb"}: 2}
	if got, want := tally.String(), "== exit 0 (2 of 3 runs)\na\nb\n== hangs (1 of 3 runs)\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := Parse(tally.String()); !slices.Equal(got, tally.Outcomes()) {
		t.Errorf("read back %q", got)
	}
}
