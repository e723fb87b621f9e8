package index_test

import (
	"fmt"
	"slices"
	"testing"
	"testing/fstest"

	"zrepl/lang/check/index"
)

const library = `package demo

import scala.util.Try

/** A box.
  *
  * It holds one value.
  */
@native final case class Box[+A](value: A) extends Holder {
  /** Maps. */
  def map[B](
    f: A => B,
    label: String = " = (",
  ): Box[B] =
    Box(f(value))

  // Not a doc comment.
  @native("other") private def unary_! : Boolean = native
  def size: Int
  object Parts {
    val ` + "`type`" + ` = 1
  }
}

export scala.collection.{Seq, Map as Table}
extension (n: Int) def +:(box: Box[Int]): Box[Int] = box
type Boxed = Box[Int]
`

func TestEntries(t *testing.T) {
	ix := index.New(fstest.MapFS{"deep/demo.z": {Data: []byte(library)}, "notes.txt": {Data: []byte("package other")}})
	var got []string
	ix.Walk(func(e *index.Entry) {
		got = append(got, fmt.Sprintf("%s | %s | %q | body %t | %s%s", e.Path(), e.Signature(), e.Doc(), e.HasBody(), e.NativeKey, e.Target))
	})
	want := []string{
		`demo.Box | final case class Box[+A](value: A) extends Holder | "A box.\n\nIt holds one value." | body true | `,
		`demo.Box#map | def map[B](f: A => B, label: String = " = ("): Box[B] | "Maps." | body true | `,
		`demo.Box#unary_! | private def unary_! : Boolean | "" | body true | other`,
		`demo.Box#size | def size: Int | "" | body false | `,
		`demo.Box#Parts | object Parts | "" | body true | `,
		"demo.Box#Parts.type | val `type` | \"\" | body true | ",
		`demo.Seq | export scala.collection.{Seq, Map as Table} | "" | body false | scala.collection.Seq`,
		`demo.Table | export scala.collection.{Seq, Map as Table} | "" | body false | scala.collection.Map`,
		`demo.+: | extension (n: Int) def +:(box: Box[Int]): Box[Int] | "" | body true | `,
		`demo.Boxed | type Boxed = Box[Int] | "" | body false | `,
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%q\nwant\n%q", got, want)
	}
	if imports := ix.Entries("demo")[0].File.Imports.Text(); imports != "\nimport scala.util.Try\n" || len(ix.Packages()) != 1 {
		t.Errorf("imports %q, packages %q", imports, ix.Packages())
	}
}
