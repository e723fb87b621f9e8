// Command build writes the playground, a static site, into a directory. It needs Go and npm.
//
//	go run ./internal/ui/playground/build [-course DIR [-name NAME]] DIR
package main

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"zrepl/internal/disk"
)

func main() {
	courseDirectory := flag.String("course", "", "offer the course in `DIR` in place of zrepl's own")
	name := flag.String("name", "", "keep learners' work on that course under `NAME`, in place of its directory's name")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: go run ./internal/ui/playground/build [-course DIR [-name NAME]] DIR")
		flag.PrintDefaults()
	}
	if flag.Parse(); flag.NArg() != 1 {
		flag.Usage()
		os.Exit(2)
	}
	if err := build(flag.Arg(0), *courseDirectory, *name); err != nil {
		fmt.Fprintln(os.Stderr, "cannot build the playground:", err)
		os.Exit(1)
	}
}

func build(target, courseDirectory, name string) error {
	catalog, err := newCatalog(courseDirectory, name)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "zrepl-playground")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	b := &builder{scratch: scratch}
	site := b.site(catalog)
	if b.err != nil {
		return b.err
	}
	return publish(site, target)
}

// publish writes a site, and replaces no file unless the directory holds an earlier build.
func publish(site []file, target string) error {
	exists := func(f file) bool {
		_, err := os.Lstat(filepath.Join(target, f.name))
		return err == nil
	}
	// The first file's name is zrepl's own, so it marks even a build that was cut short.
	if taken := slices.IndexFunc(site, exists); taken > 0 {
		return fmt.Errorf("%s has its own %s, and no earlier playground; choose another directory", target, site[taken].name)
	}
	if err := os.MkdirAll(target, 0o777); err != nil {
		return err
	}
	size := 0
	for _, file := range site {
		if err := disk.Replace(filepath.Join(target, file.name), file.data); err != nil {
			return err
		}
		size += len(file.data)
	}
	fmt.Printf("wrote %d files, %s in all, to %s\n", len(site), humanize.Bytes(uint64(size)), target)
	return nil
}

// builder takes no further step after one has failed.
type builder struct {
	scratch string
	err     error
}

type file struct {
	name string
	data []byte
}

// site returns the site's files, with the one that names the others last.
func (b *builder) site(catalog []byte) []file {
	ask := func(args ...string) string { return strings.TrimSpace(string(b.run("", nil, "go", args...))) }
	home, goRoot := ask("list", "-f", "{{.Dir}}", "zrepl/internal/ui/playground"), ask("env", "GOROOT")
	sources := filepath.Join(home, "site")
	b.run(sources, nil, "npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund")

	wasm, catalogFile := filepath.Join(b.scratch, "zrepl.wasm"), filepath.Join(b.scratch, "catalog.json")
	b.run(home, []string{"GOOS=js", "GOARCH=wasm"}, "go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", wasm, "./wasm")
	b.err = cmp.Or(b.err, os.WriteFile(catalogFile, catalog, 0o666))
	bundle := func(entry string, flags ...string) []byte {
		common := []string{"exec", "--no", "--", "esbuild", entry, "--bundle", "--minify", "--target=es2022", "--log-level=warning"}
		return b.run(sources, nil, "npm", append(common, flags...)...)
	}
	site := []file{
		{"zrepl.wasmz", compress(b.read(wasm))},
		{"worker.js", bundle("worker.ts", "--inject:"+filepath.Join(goRoot, "lib", "wasm", "wasm_exec.js"))},
		{"page.js", bundle("page.ts", "--format=esm", "--loader:.z=text", "--alias:catalog="+catalogFile)},
		{"style.css", b.read(filepath.Join(sources, "style.css"))},
		{"licenses.txt", b.licenses(sources, goRoot)},
	}
	version := sha256.New()
	for _, f := range site {
		version.Write(f.data)
	}
	page := bytes.ReplaceAll(b.read(filepath.Join(sources, "index.html")), []byte("VERSION"), fmt.Appendf(nil, "%.6x", version.Sum(nil)))
	return append(site, file{"index.html", page})
}

// licenses gathers the notices of the code that a site hands on: Go's, its modules', and the editor's.
func (b *builder) licenses(sources, goRoot string) (text []byte) {
	modules := b.run(sources, []string{"GOOS=js", "GOARCH=wasm"}, "go", "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Dir}}{{end}}{{end}}", "../wasm")
	packages := b.run(sources, nil, "npm", "ls", "--all", "--omit=dev", "--parseable")
	seen := map[string]bool{"": true}
	for _, directory := range strings.Split(fmt.Sprintf("%s\n%s%s", goRoot, modules, packages), "\n") {
		if seen[directory] {
			continue
		}
		seen[directory] = true
		for _, name := range []string{"LICENSE", "COPYING"} {
			if notice, err := fs.ReadFile(os.DirFS(directory), name); err == nil {
				text = fmt.Appendf(text, "== %s\n\n%s\n", filepath.Base(directory), notice)
			}
		}
	}
	return text
}

// run returns what a command prints.
func (b *builder) run(directory string, environment []string, name string, args ...string) []byte {
	if b.err != nil {
		return nil
	}
	command := exec.Command(name, args...)
	command.Dir, command.Stderr = directory, os.Stderr
	command.Env = append(command.Environ(), environment...)
	output, err := command.Output()
	if err != nil {
		b.err = fmt.Errorf("%s %s: %w", name, args[0], err)
	}
	return output
}

func (b *builder) read(name string) []byte {
	data, err := os.ReadFile(name)
	b.err = cmp.Or(b.err, err)
	return data
}

func compress(data []byte) []byte {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, _ = writer.Write(data) // A buffer cannot fail.
	_ = writer.Close()
	return packed.Bytes()
}
