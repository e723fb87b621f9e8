package zio

import (
	"crypto/sha256"
	_ "embed"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

//go:embed Compile.java
var launcher string

// Program is one source file. Compile fills in the rest.
type Program struct {
	Name, Text string
	// Refusal holds the compilers' messages if none accepted the program.
	Refusal string

	dialect Dialect
	home    string
	folder  string // of its source and classes
}

// Read returns the program in a file.
func Read(path string) (*Program, error) {
	text, err := os.ReadFile(path)
	return &Program{Name: strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), Text: string(text)}, err
}

// Err is nil for a program that compiled.
func (p *Program) Err() error {
	if p.Refusal == "" {
		return nil
	}
	return fmt.Errorf("%s does not compile\n%s", p.Name, p.Refusal)
}

// Dialect returns the dialect that accepted the program.
func (p *Program) Dialect() Dialect { return p.dialect }

func (p *Program) source() string { return filepath.Join(p.folder, p.Name+".scala") }

// messages is the file of what the compiler said. It is written last, and is empty if the program was accepted.
func (p *Program) messages() string { return filepath.Join(p.folder, "messages") }

// Compile compiles each program with Scala 2.13 or, if that refuses it, with Scala 3.
func Compile(java string, programs ...*Program) error {
	for _, dialect := range []Dialect{Scala2, Scala3} {
		if len(programs) == 0 {
			break
		}
		if err := dialect.compile(java, programs); err != nil {
			return err
		}
		var refused []*Program
		for _, p := range programs {
			messages, err := os.ReadFile(p.messages())
			if err != nil {
				return err
			}
			if len(messages) == 0 {
				p.Refusal = ""
				continue
			}
			p.Refusal += dialect.Name + " says:\n" + string(messages)
			refused = append(refused, p)
		}
		programs = refused
	}
	return nil
}

// compile passes the programs that are not in the cache through one JVM.
func (d Dialect) compile(java string, programs []*Program) error {
	home, err := d.home()
	if err != nil {
		return err
	}
	launcherFile := filepath.Join(home, "Compile.java")
	command := Brief(java).with(jarsIn(home), launcherFile, d.compiler)
	var fresh []*Program
	for _, p := range programs {
		p.dialect, p.home = d, home
		p.folder = filepath.Join(home, "classes", fmt.Sprintf("%.10x", sha256.Sum256([]byte(p.Name+"\n"+p.Text))))
		if _, err := os.Stat(p.messages()); err == nil {
			continue
		}
		if err := write(p.source(), p.Text); err != nil {
			return err
		}
		fresh, command = append(fresh, p), append(command, p.folder, p.source())
	}
	if len(fresh) == 0 {
		return nil
	}
	if err := write(launcherFile, launcher); err != nil {
		return err
	}
	output, err := exec.Command(command[0], command[1:]...).CombinedOutput()
	sections := strings.Split(string(output), "\f")
	if err != nil || len(sections) <= len(fresh) {
		return fmt.Errorf("the compiler of %s stopped early (%w):\n%s", d.Name, err, sections[len(sections)-1])
	}
	for i, p := range fresh {
		messages := strings.ReplaceAll(sections[i], p.folder+string(filepath.Separator), "")
		if !errorCount.MatchString(messages) {
			messages = ""
		}
		if err := write(p.messages(), messages); err != nil {
			return err
		}
	}
	return nil
}

var (
	errorCount  = regexp.MustCompile(`(?m)^\d+ errors?\b`)
	application = regexp.MustCompile(`object\s+(\w+)\s+extends\s+(?:\w+\.)*(?:ZIOApp|ZIOSpec|App\b)|@main\s+def\s+(\w+)`)
)

// Command returns the command line that runs the last application of a compiled program, or else its MainApp.
func (p *Program) Command(jvm JVM) []string {
	main := "MainApp"
	for _, match := range application.FindAllStringSubmatch(p.Text, -1) {
		main = match[1] + match[2]
	}
	// The class's folder gives its package.
	_ = fs.WalkDir(os.DirFS(p.folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == main+".class" {
			main = strings.ReplaceAll(strings.TrimSuffix(name, ".class"), "/", ".")
			return fs.SkipAll
		}
		return err
	})
	return jvm.with(jarsIn(p.home)+string(filepath.ListSeparator)+p.folder, main)
}

// CompilerCommand returns the command line that compiles the program again, in a JVM of its own.
func (p *Program) CompilerCommand(jvm JVM) []string {
	return jvm.with(jarsIn(p.home), p.dialect.compiler, "-usejavacp", "-nowarn", "-d", p.folder, p.source())
}
