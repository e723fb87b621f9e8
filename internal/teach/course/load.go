package course

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"zrepl/internal/explore"
	"zrepl/lang/slice"
	"zrepl/lang/source"
)

// The files of a course, and those of each exercise's directory.
const (
	outlineFile = "course.md"
	sharedFile  = "shared.z"

	lessonFile   = "lesson.md"
	programFile  = "program.z"
	startFile    = "start.z"
	solutionFile = "solution.z"
	checkFile    = "check.z"
	brokenFile   = "broken.z"
)

const (
	maxFileSize = 1 << 20
	maxChoices  = 6
)

// loader gathers all the mistakes in a course, so that its author can mend them in one go.
type loader struct {
	files    fs.FS
	shared   []*source.File
	mistakes []*source.Diagnostic
	warnings []*source.Diagnostic
}

// Load reads a course. It is nil if its files have mistakes, and otherwise comes with warnings. Only Verify runs the programs.
func Load(files fs.FS) (*Course, []*source.Diagnostic) {
	l := &loader{files: files}
	if course := l.course(); len(l.mistakes) == 0 {
		return course, l.warnings
	}
	return nil, l.mistakes
}

func (l *loader) complain(span source.Span, format string, args ...any) {
	l.mistakes = append(l.mistakes, source.Errorf(span, format, args...))
}

// advise says what to do about the latest mistake.
func (l *loader) advise(format string, args ...any) {
	l.mistakes[len(l.mistakes)-1].Hint = fmt.Sprintf(format, args...)
}

func (l *loader) has(name string) bool {
	_, err := fs.Stat(l.files, name)
	return err == nil
}

// read returns nil if it has complained.
func (l *loader) read(name string) *source.File {
	file, err := readFile(l.files, name)
	if detailed, ok := errors.AsType[*fs.PathError](err); ok {
		err = detailed.Err
	}
	if errors.Is(err, fs.ErrNotExist) {
		l.complain(source.Span{}, "%s is missing", name)
	} else if err != nil {
		l.complain(source.Span{}, "cannot read %s: %v", name, err)
	} else if !utf8.ValidString(file.Text) {
		at := strings.IndexRune(file.Text, utf8.RuneError)
		warning := source.Errorf(file.Span(at, at+1), "this is not valid UTF-8 text").WithHint("save the file as UTF-8")
		warning.Severity = source.Warning
		l.warnings = append(l.warnings, warning)
	}
	return file
}

func readFile(files fs.FS, name string) (*source.File, error) {
	info, err := fs.Stat(files, name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > maxFileSize {
		return nil, errors.New("it must be a plain file of at most 1 MB")
	}
	data, err := fs.ReadFile(files, name)
	if err != nil {
		return nil, err
	}
	return source.Decode(name, data)
}

func (l *loader) readSections(name string) []section {
	if file := l.read(name); file != nil {
		return l.sections(file)
	}
	return nil
}

func (l *loader) course() *Course {
	sections := l.readSections(outlineFile)
	if len(sections) == 0 {
		return nil
	}
	if l.has(sharedFile) {
		l.shared = []*source.File{l.read(sharedFile)}
	}
	course := &Course{Title: sections[0].heading, Intro: sections[0].text}
	listed := map[string]bool{}
	for _, chapter := range sections[1:] {
		for _, block := range chapter.blocks {
			switch name := block.text; {
			case !block.isItem:
				l.complain(block.span, "a chapter may only list exercises")
				l.advise("write `- ` and the name of a directory on each line")
			case listed[name]:
				l.complain(block.span, "`%s` is listed twice", name)
			case strings.ContainsAny(name, `/\`) || strings.HasPrefix(name, ".") || !l.has(name):
				l.complain(block.span, "there is no directory `%s` beside %s", name, outlineFile)
			default:
				listed[name] = true
				course.Exercises = append(course.Exercises, l.exercise(name, chapter.heading))
			}
		}
	}
	lessons, _ := fs.Glob(l.files, "*/"+lessonFile) // The pattern is valid.
	for _, lesson := range lessons {
		if name := path.Dir(lesson); !listed[name] && !strings.HasPrefix(name, ".") {
			l.complain(source.Span{}, "the exercise `%s` is not listed in %s", name, outlineFile)
			l.advise("add `- %s` below a `## Chapter` heading", name)
		}
	}
	if len(course.Exercises) == 0 && len(l.mistakes) == 0 {
		l.complain(sections[0].span, "the course has no exercises")
		l.advise("list their directories below a `## Chapter` heading, as in `- first-steps`")
	}
	return course
}

func (l *loader) exercise(name, chapter string) *Exercise {
	e := &Exercise{Name: name, Chapter: chapter}
	switch predicts := l.has(path.Join(name, programFile)); {
	case predicts == l.has(path.Join(name, startFile)):
		l.complain(source.Span{}, "`%s` must have either %s, to be predicted, or %s, to be repaired", name, programFile, startFile)
		return e
	case predicts:
		e.Kind, e.Program = Predict, l.read(path.Join(name, programFile))
	default:
		e.Kind, e.Program, e.Solution = Repair, l.read(path.Join(name, startFile)), l.read(path.Join(name, solutionFile))
		check := l.read(path.Join(name, checkFile))
		if e.Fixed = append(slices.Clone(l.shared), check); definesSpec(e.Program) {
			e.Broken = l.read(path.Join(name, brokenFile))
		}
		e.IsSpec = definesSpec(e.Program) || definesSpec(check)
	}
	if sections := l.readSections(path.Join(name, lessonFile)); len(sections) > 0 {
		l.lesson(e, sections)
	}
	return e
}

func (l *loader) lesson(e *Exercise, sections []section) {
	e.Title, e.Lesson = sections[0].heading, sections[0].text
	required, optional := []string{"Task", "Hint", "Why"}, []string{"Banned"}
	if e.Kind == Predict {
		required[0], optional = "Choices", nil
		e.Task = "What can this program do? Pick every outcome that some schedule gives."
	} else if slices.ContainsFunc(sections[1:], func(s section) bool { return s.heading == "Mend" }) {
		required[0], e.IllTyped = "Mend", true
	}
	expected, seen := slices.Concat(required, optional), map[string]bool{}
	for _, s := range sections[1:] {
		switch {
		case !slices.Contains(expected, s.heading):
			l.complain(s.span, "an exercise to %s has no section `%s`", e.Kind, s.heading)
			l.advise("its sections are %s", strings.Join(expected, ", "))
		case s.text == "":
			l.complain(s.span, "this section is empty")
		case s.heading == "Hint":
			e.Hints = append(e.Hints, s.text)
		case seen[s.heading]:
			l.complain(s.span, "there is already a section `%s`", s.heading)
		case s.heading == "Task", s.heading == "Mend":
			e.Task = s.text
		case s.heading == "Why":
			e.Why = s.text
		case s.heading == "Banned":
			e.Banned = slice.Map(s.blocks, func(b block) string { return b.text })
		default:
			e.Choices = l.choices(s)
		}
		seen[s.heading] = true
	}
	for _, heading := range required {
		if !seen[heading] {
			l.complain(sections[0].span, "this lesson has no section `## %s`", heading)
		}
	}
}

func (l *loader) choices(s section) (choices []Choice) {
	for _, block := range s.blocks {
		choice, ok := parseChoice(block)
		if !ok {
			l.complain(block.span, "this is not a choice")
			l.advise("write `- [x]` if it can happen or `- [ ]` if not, each line of output in backquotes, and `hangs` or `fails` if it does")
			return nil
		}
		choices = append(choices, choice)
	}
	if len(choices) < 2 || len(choices) > maxChoices {
		l.complain(s.span, "there must be 2 to %d choices", maxChoices)
	} else if !slices.ContainsFunc(choices, func(c Choice) bool { return c.Possible }) {
		l.complain(s.span, "no choice is marked as possible")
		l.advise("write `- [x]` before each one that can happen")
	}
	return choices
}

// parseChoice reads an item such as "[x] `first line` `second line` hangs".
func parseChoice(block block) (choice Choice, ok bool) {
	if !block.isItem || strings.Count(block.text, "`")%2 != 0 {
		return choice, false
	}
	words, lines := splitCode(block.text)
	words, choice.Lines = strings.ToLower(strings.ReplaceAll(words, " ", "")), lines
	end, ok := strings.CutPrefix(words, "[]")
	if !ok {
		end, choice.Possible = strings.CutPrefix(words, "[x]")
	}
	choice.End, choice.span = map[string]explore.End{"": explore.Success, "hangs": explore.Hang, "fails": explore.Failure}[end], block.span
	return choice, (ok || choice.Possible) && choice.End != ""
}
