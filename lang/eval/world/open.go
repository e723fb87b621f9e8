package world

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"syscall"
)

// maxHeld is how much of a Base's file a Scratch takes into memory in order to change it.
const maxHeld = 256 << 20

// Open implements Files.
func (s *Scratch) Open(name string, flag int, perm fs.FileMode) (File, error) {
	writes := flag&WriteOnly != 0
	s.use(writes)
	at, err := s.locate(name, flag&Exclusive == 0)
	switch n := at.node; {
	case err != nil:
		return nil, err
	case n == nil && flag&Create == 0:
		return nil, syscall.ENOENT
	case n == nil:
		at.node = newNode(perm)
		at.set(at.node)
	case flag&Exclusive != 0:
		return nil, syscall.EEXIST
	case writes && n.Mode.IsDir():
		return nil, syscall.EISDIR
	case flag&Truncate != 0:
		n.origin, n.data, n.Size = "", nil, 0
	case n.origin == "" || n.Mode.IsDir():
	case writes || !n.Mode.IsRegular(): // A pipe can be read only once.
		err = s.borrow(n, n.hold)
	default:
		err = s.borrow(n, func(File) error { return nil })
	}
	if err != nil {
		return nil, err
	}
	return &scratchFile{scratch: s, node: at.node, appends: flag&Append != 0}, nil
}

// borrow opens the Base's file for one use, so that a run which is abandoned leaves none open.
func (s *Scratch) borrow(n *node, use func(File) error) error {
	file, err := s.Base.Open(n.origin, ReadOnly, 0)
	if err != nil {
		return err
	}
	return errors.Join(use(file), file.Close())
}

// hold takes a file's content into memory.
func (n *node) hold(original File) error {
	data, err := io.ReadAll(io.LimitReader(original, maxHeld+1))
	if len(data) > maxHeld {
		return fmt.Errorf("a run that leaves the disk alone cannot hold more than %d MB of a file", maxHeld>>20)
	}
	if err == nil {
		n.origin, n.data, n.Size = "", data, int64(len(data))
	}
	return err
}

// scratchFile is an open file of a Scratch.
type scratchFile struct {
	scratch *Scratch
	node    *node
	offset  int64
	appends bool
}

func (f *scratchFile) Read(into []byte) (count int, err error) {
	f.scratch.use(false)
	switch n := f.node; {
	case n.Mode.IsDir():
		return 0, syscall.EISDIR
	case n.origin != "":
		err = f.scratch.borrow(n, func(original File) (err error) {
			if _, err = original.Seek(f.offset, io.SeekStart); err == nil {
				count, err = original.Read(into)
			}
			return err
		})
	case f.offset < n.Size:
		count = copy(into, n.data[f.offset:])
	}
	if f.offset += int64(count); errors.Is(err, io.EOF) || err == nil && count == 0 && len(into) > 0 {
		err = io.EOF
	}
	return count, err
}

func (f *scratchFile) Write(data []byte) (int, error) {
	f.scratch.use(true)
	n := f.node
	if n.Mode&fs.ModeDevice != 0 || len(data) == 0 {
		return len(data), nil
	}
	if f.appends {
		f.offset = n.Size
	}
	if end := f.offset + int64(len(data)); end > n.Size {
		n.data, n.Size = append(n.data, make([]byte, end-n.Size)...), end
	}
	f.offset += int64(copy(n.data[f.offset:], data))
	return len(data), nil
}

func (f *scratchFile) Seek(offset int64, whence int) (int64, error) {
	f.scratch.use(false)
	offset += [...]int64{io.SeekStart: 0, io.SeekCurrent: f.offset, io.SeekEnd: f.node.Size}[whence]
	if offset < 0 {
		return 0, syscall.EINVAL
	}
	f.offset = offset
	return offset, nil
}

func (*scratchFile) Close() error { return nil }
