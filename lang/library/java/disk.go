package java

import (
	"errors"
	"io"
	"io/fs"
	"strings"
	"syscall"

	"zrepl/lang/eval/vm"
	"zrepl/lang/eval/world"
	"zrepl/lang/library/scala/collection"
	"zrepl/lang/library/scala/core/text"
	rt "zrepl/runtime"
)

// descriptor is an open file.
type descriptor struct{ world.File }

// maxRead is the most that one read asks the system for.
const maxRead = 1 << 20

// openFlags has the flag for each letter in the mode that Disk.open takes.
var openFlags = map[rune]int{
	'r': world.ReadOnly, 'w': world.WriteOnly, 'a': world.Append, 't': world.Truncate, 'c': world.Create, 'x': world.Create | world.Exclusive, 's': world.Sync,
}

// diskNatives give the World's files to the library. An operation that fails throws an IOException with the reason.
func diskNatives() vm.Natives {
	return vm.Natives{
		"java.io.Disk.open": open,
		"java.io.Disk.describe": func(t *vm.Thread, name, follow Value) Value {
			info, err := stat(filesOf(t, rt.Read), t.Text(name), t.Bool(follow))
			check(t, err)
			return vm.NewTuple(rt.Bool(info.Mode.IsRegular()), rt.Bool(info.Mode.IsDir()), rt.Bool(info.Mode&fs.ModeSymlink != 0), rt.Long(info.Size))
		},
		"java.io.Disk.isSame": func(t *vm.Thread, a, b Value) Value {
			first, err := filesOf(t, rt.Read).Stat(t.Text(a))
			check(t, err)
			second, err := filesOf(t, rt.Read).Stat(t.Text(b))
			check(t, err)
			return rt.Bool(first.Identity.Is(second.Identity))
		},
		"java.io.Disk.list": func(t *vm.Thread, directory Value) Value {
			names, err := filesOf(t, rt.Read).List(t.Text(directory))
			check(t, err)
			items := make([]Value, len(names))
			for i, name := range names {
				items[i] = vm.String(name)
			}
			return collection.List(items)
		},
		"java.io.Disk.realPath": lookUp(world.Files.RealPath),
		"java.io.Disk.readLink": lookUp(world.Files.Readlink),
		"java.io.Disk.makeDirectory": func(t *vm.Thread, name, perm Value) Value {
			return check(t, filesOf(t, rt.Wrote).MakeDirectory(t.Text(name), fs.FileMode(t.Int(perm))))
		},
		"java.io.Disk.remove": func(t *vm.Thread, name Value) Value { return check(t, filesOf(t, rt.Wrote).Remove(t.Text(name))) },
		"java.io.Disk.link": func(t *vm.Thread, target, name Value) Value {
			return check(t, filesOf(t, rt.Wrote).Symlink(t.Text(target), t.Text(name)))
		},
		"java.io.Disk.rename": func(t *vm.Thread, from, to Value) Value {
			return check(t, filesOf(t, rt.Wrote).Rename(t.Text(from), t.Text(to)))
		},
		"java.io.Disk.move": func(t *vm.Thread, from, to, replace Value) Value {
			return check(t, transfer{files: filesOf(t, rt.Wrote), from: t.Text(from), to: t.Text(to), replace: t.Bool(replace), attributes: true}.move())
		},
		"java.io.Disk.copy": func(t *vm.Thread, from, to, replace, follow, attributes Value) Value {
			return check(t, transfer{filesOf(t, rt.Wrote), t.Text(from), t.Text(to), t.Bool(replace), t.Bool(follow), t.Bool(attributes)}.copy())
		},

		"java.io.Descriptor#read": read,
		"java.io.Descriptor#write": func(t *vm.Thread, file, data Value) Value {
			_, err := fileOf(t, file).Write(text.BytesOf(t, data))
			return check(t, err)
		},
		"java.io.Descriptor#seek": func(t *vm.Thread, file, offset, whence Value) Value {
			at, err := fileOf(t, file).Seek(t.Long(offset), t.Int(whence))
			check(t, err)
			return rt.Long(at)
		},
		"java.io.Descriptor#close": func(t *vm.Thread, file Value) Value { return check(t, fileOf(t, file).Close()) },
	}
}

// filesOf returns the file system, after declaring a use of it. All its files count as one shared object.
func filesOf(t *vm.Thread, access rt.EventKind) world.Files {
	files := t.World.Files
	if files == nil {
		files = vm.State[world.Scratch](t)
	}
	t.Fiber.TouchFirst(access, files)
	return files
}

// fileOf returns an open file. Even a read is a change, since it moves the offset.
func fileOf(t *vm.Thread, file Value) world.File {
	filesOf(t, rt.Wrote)
	return file.Ref().(*descriptor).File
}

func open(t *vm.Thread, name, mode, perm Value) Value {
	flag, access := 0, rt.Read
	for _, letter := range t.Text(mode) {
		flag |= openFlags[letter]
	}
	if flag != world.ReadOnly {
		access = rt.Wrote
	}
	file, err := filesOf(t, access).Open(t.Text(name), flag, fs.FileMode(t.Int(perm)))
	check(t, err)
	return rt.Of(&descriptor{file})
}

func read(t *vm.Thread, file, most Value) Value {
	data := make([]byte, min(t.Int(most), maxRead))
	count, err := fileOf(t, file).Read(data)
	if !errors.Is(err, io.EOF) {
		check(t, err)
	}
	return rt.Of(&text.Bytes{Data: data[:count]})
}

func lookUp(find func(world.Files, string) (string, error)) func(*vm.Thread, Value) Value {
	return func(t *vm.Thread, name Value) Value {
		found, err := find(filesOf(t, rt.Read), t.Text(name))
		check(t, err)
		return vm.String(found)
	}
}

func stat(files world.Files, name string, follow bool) (world.FileInfo, error) {
	if follow {
		return files.Stat(name)
	}
	return files.Lstat(name)
}

func check(t *vm.Thread, err error) Value {
	if err != nil {
		t.Throw("java.io.IOException", reason(err))
	}
	return rt.Unit()
}

// reason words an error as the JVM does on Linux.
func reason(err error) string {
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "No such file or directory"
	case errors.Is(err, syscall.ENOTEMPTY):
		return "Directory not empty"
	case errors.Is(err, fs.ErrExist):
		return "File exists"
	}
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		return strings.ToUpper(errno.Error()[:1]) + errno.Error()[1:]
	}
	return err.Error()
}
