package memory

import (
	"syscall"
	"unsafe"
)

const (
	heapChunk  = 4 << 20 // the amount by which Go grows its heap
	hugeChunks = 4
	// wedgeBytes is how much preferHugePages allocates. It is never touched, and so takes up no memory.
	wedgeBytes = heapChunk * hugeChunks * (hugeChunks + 1) / 2
)

// preferHugePages asks Linux to back the start of the heap with huge pages, since a short program would spend a
// fifth of its time in page faults. Advice holds only for memory that is already mapped. So each wedge is too large
// for the free space and just over a whole number of chunks, which makes Go map one more chunk than it needs.
func preferHugePages() {
	var wedge []byte
	for chunks := 1; chunks <= hugeChunks; chunks++ {
		wedge = make([]byte, chunks*heapChunk+1)
	}
	size := len(wedge) + (hugeChunks+1)*heapChunk
	// The kernel may have no huge pages, and the program only starts more slowly for it.
	_, _, _ = syscall.Syscall(syscall.SYS_MADVISE, uintptr(unsafe.Pointer(&wedge[0])), uintptr(size), syscall.MADV_HUGEPAGE)
}
