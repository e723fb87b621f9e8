package learn

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"zrepl/internal/disk"
	"zrepl/internal/teach/course"
)

const (
	// home is the directory that holds a workspace for each course.
	home            = "zrepl-learn"
	progressFile    = "progress.json"
	progressVersion = 1
)

// DefaultDir returns the workspace of the course with a name, also for a learner who has changed into it.
func DefaultDir(courseName string) string {
	here, _ := os.Getwd() // Without it, the workspace is below.
	switch {
	case filepath.Base(here) == home:
		return courseName
	case filepath.Base(filepath.Dir(here)) == home:
		if filepath.Base(here) == courseName {
			return "."
		}
		return filepath.Join("..", courseName)
	}
	return filepath.Join(home, courseName)
}

// progress is the content of progressFile. It names exercises, so it survives changes to their order.
type progress struct {
	Version int      `json:"version"`
	Current string   `json:"current"`
	Done    []string `json:"done"`
}

// workspace is the directory with a learner's files and progress. Every write replaces a file in one step.
type workspace struct {
	dir string
	progress
	// unsaved is set while the progress on disk is behind.
	unsaved bool
}

func openWorkspace(dir string) (*workspace, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, fmt.Errorf("%w; choose another place for your files with --dir", err)
	}
	w := &workspace{dir: dir}
	var err error
	w.progress, err = w.stored()
	return w, err
}

func (w *workspace) stored() (stored progress, err error) {
	name := filepath.Join(w.dir, progressFile)
	data, err := os.ReadFile(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return progress{Version: progressVersion, Done: []string{}}, nil
	case err != nil:
		return stored, err
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields() // They would be lost, and the file may be another program's.
	if err = decoder.Decode(&stored); stored.Version > progressVersion {
		return stored, fmt.Errorf("%s was written by a newer zrepl, so it is left as it is", name)
	} else if err != nil || decoder.More() || stored.Version != progressVersion {
		return stored, fmt.Errorf("%s is damaged; mend it, or delete it to start again with the files that you have", name)
	}
	return stored, nil
}

func (w *workspace) isDone(e *course.Exercise) bool { return slices.Contains(w.Done, e.Name) }

func (w *workspace) markDone(e *course.Exercise) {
	if !w.isDone(e) {
		w.Done, w.unsaved = append(w.Done, e.Name), true
	}
}

func (w *workspace) moveTo(e *course.Exercise) {
	if w.Current != e.Name {
		w.Current, w.unsaved = e.Name, true
	}
}

// save writes what is unsaved, and keeps what the learner has done in another terminal meanwhile.
func (w *workspace) save() error {
	if !w.unsaved {
		return nil
	}
	stored, err := w.stored()
	if err != nil {
		return err
	}
	w.Done = append(w.Done, stored.Done...)
	slices.Sort(w.Done)
	w.Done = slices.Compact(w.Done)
	data, _ := json.MarshalIndent(w.progress, "", "  ") // Strings and numbers always marshal.
	err = disk.Replace(filepath.Join(w.dir, progressFile), append(data, '\n'))
	w.unsaved = err != nil
	return err
}

func (w *workspace) path(e *course.Exercise) string { return filepath.Join(w.dir, e.Name+".z") }

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// handOut writes the file of a repair, unless the learner has one.
func (w *workspace) handOut(e *course.Exercise) error {
	if e.Kind != course.Repair || exists(w.path(e)) {
		return nil
	}
	return disk.Replace(w.path(e), []byte(e.Program.Text))
}

// reset hands a file out again. It returns the name under which it has kept the learner's, if there was one.
func (w *workspace) reset(e *course.Exercise) (kept string, err error) {
	if exists(w.path(e)) {
		for n := 1; kept == "" || exists(kept); n++ {
			kept = filepath.Join(w.dir, fmt.Sprintf("%s.old-%d.z", e.Name, n))
		}
		if err := os.Rename(w.path(e), kept); err != nil {
			return "", err
		}
	}
	return kept, w.handOut(e)
}
