package memory

import (
	"syscall"
	"unsafe"
)

// heapChunk is the amount by which Go grows its heap.
const heapChunk = 4 << 20

// preferHugePages asks Linux to back the start of the heap with huge pages, since a short program would spend a
// fifth of its time in page faults. Advice holds only for memory that is already mapped. So each of two objects,
// which are never touched, is just over a whole number of chunks, and makes Go map one more chunk than it needs.
func preferHugePages() {
	var wedge []byte
	for chunks := 1; chunks <= 2; chunks++ {
		wedge = make([]byte, chunks*heapChunk+1)
	}
	// The kernel may have no huge pages, and the program only starts more slowly for it.
	_, _, _ = syscall.Syscall(syscall.SYS_MADVISE, uintptr(unsafe.Pointer(&wedge[0])), uintptr(len(wedge))+3*heapChunk, syscall.MADV_HUGEPAGE)
}
