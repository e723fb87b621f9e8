package java

import (
	"errors"
	"io"
	"io/fs"
	"syscall"

	"zrepl/lang/eval/world"
)

// transfer is one call of Files.copy or Files.move.
type transfer struct {
	files                       world.Files
	from, to                    string
	replace, follow, attributes bool
}

// survey describes both ends. The target is nil if its name is free.
func (t transfer) survey() (source world.FileInfo, target *world.FileInfo, err error) {
	if source, err = stat(t.files, t.from, t.follow); err != nil {
		return source, nil, err
	}
	existing, err := t.files.Lstat(t.to)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return source, nil, nil
	case err == nil && !t.replace && !source.Identity.Is(existing.Identity):
		err = syscall.EEXIST
	}
	return source, &existing, err
}

func (t transfer) move() error {
	source, target, err := t.survey()
	if err != nil || target != nil && source.Identity.Is(target.Identity) {
		return err
	}
	// A rename replaces only like with like.
	if err = t.files.Rename(t.from, t.to); target != nil && (errors.Is(err, syscall.EISDIR) || errors.Is(err, syscall.ENOTDIR)) {
		if err = t.files.Remove(t.to); err == nil {
			err = t.files.Rename(t.from, t.to)
		}
	}
	if !errors.Is(err, syscall.EXDEV) {
		return err
	}
	if names, _ := t.files.List(t.from); source.Mode.IsDir() && len(names) > 0 {
		return syscall.ENOTEMPTY
	}
	if err := t.copy(); err != nil {
		return err
	}
	return t.files.Remove(t.from)
}

func (t transfer) copy() error {
	source, target, err := t.survey()
	if err != nil || target != nil && source.Identity.Is(target.Identity) {
		return err
	}
	// The source is opened first, so that one which cannot be read does not cost the target.
	var create func() error
	switch {
	case source.Mode.IsDir():
		create = func() error { return t.files.MakeDirectory(t.to, source.Mode.Perm()) }
	case source.Mode&fs.ModeSymlink != 0:
		link, err := t.files.Readlink(t.from)
		if err != nil {
			return err
		}
		create, t.attributes = func() error { return t.files.Symlink(link, t.to) }, false
	case !source.Mode.IsRegular():
		return errors.New("zrepl does not copy a device or a pipe")
	default:
		content, err := t.files.Open(t.from, world.ReadOnly, 0)
		if err != nil {
			return err
		}
		defer func() { _ = content.Close() }()
		create = func() error { return t.write(content, source.Mode.Perm()) }
	}
	if target != nil {
		if err := t.files.Remove(t.to); err != nil {
			return err
		}
	}
	if err := create(); err != nil || !t.attributes {
		return err
	}
	return t.files.SetAttributes(t.to, source)
}

// write makes the target, and leaves none of it if that fails.
func (t transfer) write(content io.Reader, perm fs.FileMode) error {
	file, err := t.files.Open(t.to, world.WriteOnly|world.Create|world.Exclusive, perm)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	if err = errors.Join(err, file.Close()); err != nil {
		_ = t.files.Remove(t.to)
	}
	return err
}
