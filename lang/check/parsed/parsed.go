// Package parsed holds the syntax trees of the library, made ahead of time, since parsing the members that a short
// program uses would be most of its cost.
//
// A tree is filed under a hash of its text and decoded when it is asked for. A member that has been edited since
// trees.bin was made is not found there, and is parsed like any other code. So are all of them if the syntax tree's
// types or their encoding have been edited.
package parsed

//go:generate go test . -run TestTreesAreFresh -update

import (
	_ "embed" // for encoding
	"encoding/binary"
	"hash/fnv"
	"io/fs"
	"strings"
	"sync"

	"zrepl/lang/parser"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

//go:embed decode.go
var encoding []byte

// table returns what follows the fingerprint in trees, or nothing if they were made for other types.
var table = sync.OnceValue(func() string { return tableIn(trees) })

func tableIn(stored string) string {
	if stored != "" {
		if rest, isCurrent := strings.CutPrefix(stored, fingerprint()); isCurrent {
			return rest
		}
	}
	return ""
}

// fingerprint is a hash of all the source that says what a record means.
func fingerprint() string {
	hash := fnv.New64a() // Neither a hash nor an embedded file ever fails.
	_, _ = hash.Write(encoding)
	files, _ := fs.ReadDir(ast.Definition, ".")
	for _, file := range files {
		text, _ := ast.Definition.ReadFile(file.Name())
		_, _ = hash.Write(text)
	}
	return string(hash.Sum(nil))
}

// A table starts with the offset of each bucket, and of the end of the last. A bucket is a run of
// records: a key, a length, and that many bytes for a decoder.
const (
	buckets    = 1024
	offsetSize = 4
	keySize    = 8
)

// Statements returns the statements in a span of a library file. The error is a *source.Diagnostic.
func Statements(span source.Span) ([]ast.Stmt, error) {
	if record, found := find(table(), keyOf(span)); found {
		return decode(record, span), nil
	}
	return parse(span)
}

func parse(span source.Span) ([]ast.Stmt, error) {
	file, err := parser.ParseRange(span.File, int(span.Start), int(span.End))
	if err != nil {
		return nil, err
	}
	return file.Stmts, nil
}

func keyOf(span source.Span) uint64 {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(span.Text())) // A hash never fails.
	return hash.Sum64()
}

func find(table string, key uint64) (record string, found bool) {
	if table == "" {
		return "", false
	}
	offset := func(bucket uint64) uint32 {
		return binary.LittleEndian.Uint32([]byte(table[bucket*offsetSize:][:offsetSize]))
	}
	for r := (reader{table[offset(key%buckets):offset(key%buckets+1)]}); r.rest != ""; {
		filed := binary.LittleEndian.Uint64([]byte(r.take(keySize)))
		if record := r.take(int(r.unsigned())); filed == key {
			return record, true
		}
	}
	return "", false
}
