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
		Files   []pageFile `json:"files"`
		Rows    []pageRow  `json:"rows"`
		Columns int        `json:"columns"`
		Symbols []symbol   `json:"symbols"`
		Verdict string     `json:"verdict"`
		Family  string     `json:"family"`
		Report  string     `json:"report"`
	}
	pageFile struct {
		Name  string   `json:"name"`
		Lines []string `json:"lines"`
	}
	pageRow struct {
		Mark   mark       `json:"mark"`
		Time   string     `json:"time"`
		Who    string     `json:"who"`
		Text   string     `json:"text"`
		Detail string     `json:"detail"`
		Column int        `json:"column"`
		Target int        `json:"target"`
		Born   int32      `json:"born,omitempty"`
		Shades string     `json:"shades"`
		Place  *pagePlace `json:"place,omitempty"`
	}
	pagePlace struct {
		File  int `json:"file"`
		Line  int `json:"line"`
		Start int `json:"start"`
		End   int `json:"end"`
	}
)

// HTML returns a page that shows the timeline beside the source, and loads nothing else.
func (t *Timeline) HTML(view View) string {
	f := t.fold(view)
	rows, columns := t.layOut(view, f, limits{columns: 16, firstRows: 1500, lastRows: 500})
	data := pageData{
		Files: []pageFile{}, Columns: columns, Symbols: usedSymbols(rows), Verdict: source.Visible(t.entries[len(t.entries)-1].detail),
		Family: explain.Tree(t.family(f, 10*maxTreeFibers), nil), Report: report.Plain(t.Outcome.Diagnostics...),
	}
	var files []*source.File
	places := map[rt.Site]*pagePlace{}
	for _, r := range rows {
		shown := pageRow{
			Mark: r.mark, Time: explain.Duration(r.time), Text: source.Visible(r.text), Detail: source.Visible(r.detail),
			Column: r.column, Target: r.target, Shades: string(r.shades),
		}
		if r.lane != nil {
			shown.Who = r.lane.name()
		}
		if r.mark == forked {
			shown.Born = r.other.number
		}
		if span := t.span(&r.entry); span.File != nil && places[r.site] == nil {
			if !slices.Contains(files, span.File) {
				files, data.Files = append(files, span.File), append(data.Files, fileForPage(span.File))
			}
			places[r.site] = placeOf(span, slices.Index(files, span.File))
		}
		shown.Place = places[r.site]
		data.Rows = append(data.Rows, shown)
	}
	// This cannot fail, and it escapes <, so no text can end the script element that holds it.
	encoded, _ := json.Marshal(data)
	return strings.NewReplacer("/*style*/", pageCSS, "/*script*/", pageJS, "/*data*/", string(encoded)).Replace(pageHTML)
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
func placeOf(span source.Span, file int) *pagePlace {
	number, _ := span.Position()
	line := span.File.Line(number)
	units := func(end int32) int {
		return len(utf16.Encode([]rune(source.Visible(span.File.Text[line.Start:min(end, line.End)]))))
	}
	return &pagePlace{File: file, Line: number, Start: units(span.Start), End: units(span.End)}
}
