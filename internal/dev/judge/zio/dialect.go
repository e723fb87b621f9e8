// Package zio compiles and runs programs on real ZIO. It needs Java and Maven, and keeps the jars and classes
// in the user's cache folder.
package zio

import (
	"fmt"
	"hash/crc32"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Dialect is a version of Scala, with the ZIO that goes with it.
type Dialect struct {
	Name     string
	compiler string // its main class
	needs    []artifact
}

type artifact struct{ group, name, version string }

// The dialects.
var (
	Scala2 = Dialect{"Scala 2.13", "scala.tools.nsc.Main", []artifact{
		{"org.scala-lang", "scala-compiler", "2.13.18"}, {"dev.zio", "zio_2.13", "2.1.27"}, {"dev.zio", "zio-test_2.13", "2.1.27"},
		{"dev.zio", "zio-concurrent_2.13", "2.1.17"}, // The registry lacks a 2.1.27 of it.
	}}
	Scala3 = Dialect{"Scala 3", "dotty.tools.dotc.Main", []artifact{
		{"org.scala-lang", "scala3-compiler_3", "3.7.4"}, {"dev.zio", "zio_3", "2.1.24"}, {"dev.zio", "zio-test_3", "2.1.24"},
		{"dev.zio", "zio-concurrent_3", "2.1.24"},
	}}
)

// JVM is a java command with its flags.
type JVM []string

// Brief returns a JVM that is tuned for a short life.
func Brief(java string) JVM { return JVM{java, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"} }

// Tuned returns a JVM that is tuned for throughput.
func Tuned(java string) JVM { return JVM{java, "-XX:+UseParallelGC", "-Xms1g"} }

func (j JVM) with(classPath string, args ...string) []string {
	return append(append(j[:len(j):len(j)], "-Xss16m", "-Dfile.encoding=UTF-8", "-cp", classPath), args...)
}

// home returns the dialect's folder in the cache, whose jars it fetches on first use.
func (d Dialect) home() (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	home := filepath.Join(cache, "zrepl-judge", fmt.Sprintf("scala-%s-%08x", d.needs[0].version, crc32.ChecksumIEEE(fmt.Append(nil, d.needs))))
	if _, err := os.Stat(filepath.Join(home, "jars")); err == nil {
		return home, nil
	}
	return home, d.fetch(home)
}

func (d Dialect) fetch(home string) error {
	var pom strings.Builder
	pom.WriteString("<project><modelVersion>4.0.0</modelVersion>" + artifact{"zrepl", "judge", "0"}.xml() + "<dependencies>")
	for _, need := range d.needs {
		pom.WriteString("<dependency>" + need.xml() + "</dependency>")
	}
	pom.WriteString("</dependencies></project>")
	if err := write(filepath.Join(home, "pom.xml"), pom.String()); err != nil {
		return err
	}
	// The jars get their final name only when they are all there.
	maven := exec.Command("mvn", "--quiet", "--batch-mode", "dependency:copy-dependencies", "-DoutputDirectory=fetching")
	maven.Dir = home
	if output, err := maven.CombinedOutput(); err != nil {
		return fmt.Errorf("fetching %s and ZIO with Maven: %w\n%s", d.Name, err, output)
	}
	return os.Rename(filepath.Join(home, "fetching"), filepath.Join(home, "jars"))
}

func (a artifact) xml() string {
	return fmt.Sprintf("<groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version>", a.group, a.name, a.version)
}

func jarsIn(home string) string { return filepath.Join(home, "jars", "*") }

func write(name, text string) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	return os.WriteFile(name, []byte(text), 0o644)
}
