package ir

import (
	"iter"
	"slices"

	"zrepl/lang/source"
	rt "zrepl/runtime"
)

// Origin is the meaning of a site.
type Origin struct {
	Span     source.Span // of the operator's name where there is one, else of the expression
	Operator string      // the name that is called there, such as timeout
	Within   string      // the enclosing definition, as a stack frame names it: MainApp.run
	Callee   Member      // what is called there, or nil
}

// Member is a definition, whose path is as in zio.ZIO#fork.
type Member interface{ Path() string }

// Sites numbers the places in a user's program. The zero Sites is empty and ready to use.
type Sites struct {
	origins []Origin
	files   []*source.File // in order of their sites, some perhaps more than once
}

// Add returns a new site.
func (s *Sites) Add(origin Origin) rt.Site {
	s.origins = append(s.origins, origin)
	if last := len(s.files) - 1; origin.Span.File != nil && (last < 0 || s.files[last] != origin.Span.File) {
		s.files = append(s.files, origin.Span.File)
	}
	return rt.Site(len(s.origins))
}

// Files yields each file that has a site, at least once.
func (s *Sites) Files() iter.Seq[*source.File] { return slices.Values(s.files) }

// All yields the meaning of every site.
func (s *Sites) All() iter.Seq[Origin] { return slices.Values(s.origins) }

// InJava stands for where a var of one of Java's classes is declared. Unlike the other vars of the library, which
// serve its operators, such a var is state that the program shares.
const InJava rt.Site = -1

// Origin returns the meaning of a site, and false for the zero site.
func (s *Sites) Origin(site rt.Site) (Origin, bool) {
	if site <= 0 {
		return Origin{}, false
	}
	return s.origins[site-1], true
}
