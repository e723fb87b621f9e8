package timeline

import (
	"bytes"
	_ "embed" // for the page's parts
	"encoding/json"
	"io"
	"slices"
	"strings"
	"unicode/utf16"

	"zrepl/internal/explain"
	"zrepl/internal/report"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

var (
	//go:embed page/page.html
	pageHTML string
	//go:embed page/page.css
	pageCSS string
	//go:embed page/page.js
	pageJS string
)

// The page gets all the program's text as this data, and only ever sets it as text. page.js describes the fields.
type (
	pageData struct {
		Files   []pageFile  `json:"files"`
		Places  []pagePlace `json:"places"`
		Texts   []string    `json:"texts"`
		Views   []pageView  `json:"views"`
		Verdict string      `json:"verdict"`
		Report  string      `json:"report"`
	}
	pageView struct {
		Rows    []pageRow `json:"rows"`
		Columns int       `json:"columns"`
		Symbols []symbol  `json:"symbols"`
		Family  string    `json:"family"`
	}
	pageFile struct {
		Name  string   `json:"name"`
		Lines []string `json:"lines"`
	}
	// A view may have 100,000 rows, so a row is only numbers, most of which are indexes into Texts.
	pageRow   [12]int
	pagePlace struct {
		File  int    `json:"file"`
		Line  int    `json:"line"`
		Label string `json:"label"`
		Start int    `json:"start"`
		End   int    `json:"end"`
	}
)

// pageWriter gathers the data of a page.
type pageWriter struct {
	*Timeline
	pageData
	files  []*source.File
	places map[rt.Site]int
	texts  map[string]int
}

// HTML returns a page that shows the timeline beside the source, and loads nothing else. Its folds can be opened.
func (t *Timeline) HTML(view View) string {
	w := pageWriter{Timeline: t, places: map[rt.Site]int{}, texts: map[string]int{}, pageData: pageData{
		Files: []pageFile{}, Places: []pagePlace{},
		Verdict: source.Visible(explain.Sentence("the main fiber " + t.lanes[0].fate)), Report: report.Plain(t.Outcome.Diagnostics...),
	}}
	if rows := w.addView(View{All: view.All}); slices.ContainsFunc(rows, row.isFold) {
		w.addView(View{opened: true})
	}
	// This cannot fail, and it escapes <, so no text can end the script element that holds it.
	encoded, _ := json.Marshal(w.pageData)
	return strings.NewReplacer("/*style*/", pageCSS, "/*script*/", pageJS, "/*data*/", string(encoded)).Replace(pageHTML)
}

func (w *pageWriter) addView(view View) []row {
	f := w.fold(view)
	rows, columns := w.layOut(view, f, limits{columns: 16, firstRows: 1500, lastRows: 500})
	shown := pageView{Columns: columns, Symbols: usedSymbols(rows), Family: explain.Tree(w.family(f, 10*maxTreeFibers), nil)}
	for _, r := range rows {
		who, born, isFold := "", 0, 0
		if r.lane != nil {
			who = r.lane.name()
		}
		if r.mark == forked {
			born = int(r.other.number)
		}
		if r.isFold() {
			isFold = 1
		}
		shown.Rows = append(shown.Rows, pageRow{
			w.text(string(r.mark)), w.text(explain.Duration(r.time)), w.text(who), w.text(r.text), w.text(r.detail), w.text(string(r.shades)),
			r.column, r.target, born, w.place(r.site), r.index, isFold,
		})
	}
	w.Views = append(w.Views, shown)
	return rows
}

func (w *pageWriter) text(text string) int {
	index, isKnown := w.texts[text]
	if !isKnown {
		index, w.Texts = len(w.Texts), append(w.Texts, source.Visible(text))
		w.texts[text] = index
	}
	return index
}

// place returns -1 for a site that has none.
func (w *pageWriter) place(site rt.Site) int {
	span := w.words.Span(site)
	if span.File == nil {
		return -1
	}
	if _, isKnown := w.places[site]; !isKnown {
		if !slices.Contains(w.files, span.File) {
			w.files, w.Files = append(w.files, span.File), append(w.Files, fileForPage(span.File))
		}
		w.places[site], w.Places = len(w.Places), append(w.Places, placeOf(span, slices.Index(w.files, span.File), w.words.Line(span)))
	}
	return w.places[site]
}

// IsPage reports whether a file starts as the pages of every release do.
func IsPage(file io.Reader) bool {
	const headSize = 1024
	head, _ := io.ReadAll(io.LimitReader(file, headSize)) // What cannot be read is no page.
	return bytes.HasPrefix(head, []byte("<!doctype html>")) && bytes.Contains(head, []byte("\n<title>zrepl trace</title>"))
}

func fileForPage(file *source.File) pageFile {
	lines := make([]string, file.LineCount())
	for i := range lines {
		lines[i] = source.Visible(file.Line(i + 1).Text())
	}
	if last := len(lines) - 1; last > 0 && lines[last] == "" {
		lines = lines[:last]
	}
	return pageFile{Name: source.Visible(file.Name), Lines: lines}
}

// placeOf measures a span's first line as JavaScript does, in UTF-16 units.
func placeOf(span source.Span, file int, label string) pagePlace {
	number, _ := span.Position()
	line := span.File.Line(number)
	units := func(end int32) int {
		return len(utf16.Encode([]rune(source.Visible(span.File.Text[line.Start:min(end, line.End)]))))
	}
	return pagePlace{File: file, Line: number, Label: label, Start: units(span.Start), End: units(span.End)}
}
