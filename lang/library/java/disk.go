package java

import (
	"errors"
	"io/fs"
	"path"
	"strings"

	"zrepl/lang/eval/vm"
	"zrepl/lang/eval/world"
	"zrepl/lang/library/scala/collection"
	rt "zrepl/runtime"
)

// content is what a file held when it was opened.
type content struct{ bytes []byte }

// diskNatives give the World's files to the library. An operation that fails returns the reason, as a String.
func diskNatives() vm.Natives {
	return vm.Natives{
		"java.io.Disk.stat": onDisk(rt.Read, func(_ *vm.Thread, files world.Files, name string) (Value, error) {
			info, err := files.Stat(name)
			return vm.NewTuple(rt.Bool(info.IsDirectory), rt.Long(info.Size)), err
		}),
		"java.io.Disk.read": onDisk(rt.Read, func(t *vm.Thread, files world.Files, name string) (Value, error) {
			if info, err := files.Stat(name); err == nil {
				t.Afford(int(info.Size))
			}
			bytes, err := files.Read(name)
			return rt.Of(&content{bytes}), err
		}),
		"java.io.Disk.list": onDisk(rt.Read, func(_ *vm.Thread, files world.Files, name string) (Value, error) {
			names, err := files.List(name)
			items := make([]Value, len(names))
			for i, name := range names {
				items[i] = vm.String(name)
			}
			return collection.List(items), err
		}),
		"java.io.Disk.truncate":      change(func(files world.Files, name string) error { return files.Write(name, nil) }),
		"java.io.Disk.makeDirectory": change(world.Files.MakeDirectory),
		"java.io.Disk.remove":        change(world.Files.Remove),
		"java.io.Disk.append": func(t *vm.Thread, name, data Value) Value {
			return change(func(files world.Files, name string) error { return files.Append(name, bytesOf(t, data)) })(t, name)
		},

		"java.io.Content#size":  func(_ *vm.Thread, c Value) Value { return rt.Int(len(c.Ref().(*content).bytes)) },
		"java.io.Content#apply": func(t *vm.Thread, c, at Value) Value { return rt.Byte(int8(c.Ref().(*content).bytes[t.Int(at)])) },
		"java.io.Content#utf8From": func(t *vm.Thread, c, at Value) Value {
			return vm.String(strings.ToValidUTF8(string(c.Ref().(*content).bytes[t.Int(at):]), "\uFFFD"))
		},
	}
}

// bytesOf returns the bytes of a file's content or of a collection, or the UTF-8 of a String.
func bytesOf(t *vm.Thread, data Value) (bytes []byte) {
	if text, ok := vm.AsString(data); ok {
		return []byte(vm.Printable(text))
	}
	if file, ok := data.Ref().(*content); ok {
		return file.bytes
	}
	for _, item := range t.Items(data) {
		bytes = append(bytes, byte(t.Int(item)))
	}
	return bytes
}

func change(action func(files world.Files, name string) error) func(*vm.Thread, Value) Value {
	return onDisk(rt.Wrote, func(_ *vm.Thread, files world.Files, name string) (Value, error) {
		return rt.Unit(), action(files, name)
	})
}

func onDisk(access rt.EventKind, action func(t *vm.Thread, files world.Files, name string) (Value, error)) func(*vm.Thread, Value) Value {
	return func(t *vm.Thread, file Value) Value {
		files, name := t.World.Files, t.Text(file)
		if files == nil {
			files = vm.State[world.Scratch](t)
		}
		t.Fiber.Touch(access, files)
		result, err := action(t, files, name)
		if err != nil {
			return vm.String(reason(err, files, name))
		}
		return result
	}
}

// reason words an error as the JVM does on Linux.
func reason(err error, files world.Files, name string) string {
	info, missing := files.Stat(name)
	parent, orphan := files.Stat(path.Dir(name))
	switch {
	case orphan == nil && !parent.IsDirectory:
		return "Not a directory"
	case errors.Is(err, fs.ErrNotExist):
		return "No such file or directory"
	case errors.Is(err, fs.ErrPermission):
		return "Permission denied"
	case errors.Is(err, fs.ErrExist):
		return "File exists"
	case missing == nil && info.IsDirectory:
		return "Is a directory"
	}
	if detailed, ok := errors.AsType[*fs.PathError](err); ok {
		text := detailed.Err.Error()
		return strings.ToUpper(text[:1]) + text[1:]
	}
	return err.Error()
}
