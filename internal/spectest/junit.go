package spectest

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"slices"
	"strings"
	"time"
)

type junitCounts struct {
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
	Skipped  int    `xml:"skipped,attr"`
	Time     string `xml:"time,attr"`
}

type junitReport struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string       `xml:"name,attr"`
	Class   string       `xml:"classname,attr"`
	File    string       `xml:"file,attr"`
	Time    string       `xml:"time,attr"`
	Failure *junitDetail `xml:"failure"`
	Error   *junitDetail `xml:"error"`
	Skipped *junitDetail `xml:"skipped"`
	Output  string       `xml:"system-out,omitempty"`
}

type junitDetail struct {
	Message string `xml:"message,attr,omitempty"`
	Text    string `xml:",chardata"`
}

// JUnit returns results in the XML that CI servers read. An unsupported test is an error there.
func JUnit(results []*Result, commands func(token string) []string) ([]byte, error) {
	report := junitReport{junitCounts: countsOf(results)}
	for len(results) > 0 {
		size := slices.IndexFunc(results, func(r *Result) bool { return r.Spec != results[0].Spec })
		if size < 0 {
			size = len(results)
		}
		suite := junitSuite{Name: results[0].Spec, junitCounts: countsOf(results[:size])}
		for _, r := range results[:size] {
			suite.Cases = append(suite.Cases, caseOf(r, &Printer{Commands: commands}))
		}
		report.Suites, results = append(report.Suites, suite), results[size:]
	}
	text, err := xml.MarshalIndent(report, "", "  ")
	return slices.Concat([]byte(xml.Header), text, []byte("\n")), err
}

func countsOf(results []*Result) junitCounts {
	var elapsed time.Duration
	for _, r := range results {
		elapsed += r.elapsed
	}
	count := Count(results).Count
	return junitCounts{len(results), count[Failed], count[Unsupported], count[Ignored], seconds(elapsed)}
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.3f", d.Seconds()) }

func caseOf(r *Result, plain *Printer) junitCase {
	c := junitCase{Name: cmp.Or(strings.Join(r.Labels, labelSeparator), r.Spec), Class: r.Spec, File: r.File, Time: seconds(r.elapsed), Output: r.Output}
	headline, _, _ := strings.Cut(r.Reason, "\n")
	switch detail := (&junitDetail{headline, strings.Join(plain.details(r), "\n")}); r.Status {
	case Failed:
		c.Failure = detail
	case Unsupported:
		c.Error = detail
	case Ignored:
		c.Skipped = detail
	}
	return c
}
