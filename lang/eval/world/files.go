package world

import (
	"errors"
	"io"
	"io/fs"
	"syscall"
	"time"
)

// Files is a file system, with the operations and the errors of a Unix kernel.
type Files interface {
	Open(name string, flag int, perm fs.FileMode) (File, error)
	// Stat follows a symbolic link, and Lstat describes the link itself.
	Stat(name string) (FileInfo, error)
	Lstat(name string) (FileInfo, error)
	// RealPath returns the absolute name of what exists, with no link in it. That of "." is the working directory.
	RealPath(name string) (string, error)
	// List returns the sorted names in a directory.
	List(name string) ([]string, error)
	MakeDirectory(name string, perm fs.FileMode) error
	Symlink(target, name string) error
	Readlink(name string) (string, error)
	// Rename replaces a file or an empty directory in one step.
	Rename(from, to string) error
	// Remove deletes a file, a link or an empty directory.
	Remove(name string) error
	// SetAttributes gives a file the permissions and the time of modification of another.
	SetAttributes(name string, like FileInfo) error
}

// File is an open file. It stays usable after it is renamed or removed.
type File interface {
	io.ReadWriteCloser
	io.Seeker
}

// FileInfo describes a file, a directory or a link.
type FileInfo struct {
	Mode     fs.FileMode
	Size     int64
	Modified time.Time
	Identity Identity
}

// Identity tells one file from all others, whatever its names.
type Identity interface{ Is(Identity) bool }

// The flags of Open, which have the values of those of os.OpenFile.
const (
	ReadOnly  = syscall.O_RDONLY
	WriteOnly = syscall.O_WRONLY
	Append    = syscall.O_APPEND
	Truncate  = syscall.O_TRUNC
	Create    = syscall.O_CREAT
	Exclusive = syscall.O_EXCL
	Sync      = syscall.O_SYNC
)

// ReadFile returns the content of a file.
func ReadFile(files Files, name string) ([]byte, error) {
	file, err := files.Open(name, ReadOnly, 0)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(file)
	return data, errors.Join(err, file.Close())
}

// WriteFile creates a file, or replaces its content.
func WriteFile(files Files, name string, data []byte) error {
	file, err := files.Open(name, WriteOnly|Create|Truncate, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}
