package collection

import (
	"fmt"
	"strconv"

	"zrepl/lang/eval/vm"
)

// The exceptions that collections throw. Each kind words them its own way, and programs print them.
const (
	noSuchElement    = "java.util.NoSuchElementException"
	unsupported      = "java.lang.UnsupportedOperationException"
	illegalArgument  = "java.lang.IllegalArgumentException"
	outOfBounds      = "java.lang.IndexOutOfBoundsException"
	arrayOutOfBounds = "java.lang.ArrayIndexOutOfBoundsException"

	exhausted = "next on empty iterator"
)

// checkIndex returns the index that an argument must be, and throws unless it is below size.
func checkIndex(t *vm.Thread, k kind, index Value, size int) int {
	i := t.Int(index)
	if i < 0 || i >= size {
		failIndex(t, k, i, size)
	}
	return i
}

func failIndex(t *vm.Thread, k kind, i, size int) Value {
	switch {
	case k == chunkKind && size == 0:
		return t.Throw(arrayOutOfBounds, fmt.Sprint("Empty chunk access to ", i))
	case k == arrayKind, k == arraySeqKind, k == mutableArraySeqKind, k == chunkKind, k == nonEmptyChunkKind:
		return t.Throw(arrayOutOfBounds, fmt.Sprintf("Index %d out of bounds for length %d", i, size))
	case k == vectorKind && size == 0:
		return t.Throw(outOfBounds, fmt.Sprint(i, " is out of bounds (empty vector)"))
	case k == listKind, k == queueKind, k == listBufferKind, k == iterableKind, k.isLazy():
		return t.Throw(outOfBounds, strconv.Itoa(i))
	}
	return failBounds(t, i, size)
}

func failBounds(t *vm.Thread, index any, size int) Value {
	return t.Throw(outOfBounds, fmt.Sprintf("%v is out of bounds (min 0, max %d)", index, size-1))
}

// failUpdated is failIndex for the method updated.
func failUpdated(t *vm.Thread, k kind, i, size int) Value {
	switch {
	case k == chunkKind, k == nonEmptyChunkKind:
		return t.Throw(outOfBounds, fmt.Sprint("Update chunk access to ", i))
	case k == stringKind:
		return t.Throw("java.lang.StringIndexOutOfBoundsException", fmt.Sprintf("index %d, length %d", i, size))
	case k == vectorKind:
		return failIndex(t, k, i, size)
	case k.isBuffer():
		return t.Throw(outOfBounds, strconv.Itoa(i))
	}
	return failBounds(t, i, size)
}

// failEmpty throws what head, last, tail or init throws on an empty collection.
func failEmpty(t *vm.Thread, k kind, method string) Value {
	class, isPart := noSuchElement, method == "tail" || method == "init"
	if isPart {
		class = unsupported
	}
	switch {
	case k == listKind:
		return t.Throw(class, method+" of empty list")
	case k == vectorKind && method == "last":
		return t.Throw(class, "empty.tail")
	case k == vectorKind:
		return t.Throw(class, "empty."+method)
	case k == arrayKind, k == arraySeqKind && method == "tail":
		return t.Throw(class, method+" of empty array")
	case k == stringKind:
		return t.Throw(class, method+" of empty String")
	case k == rangeKind:
		return t.Throw(noSuchElement, method+" on empty Range")
	case k == queueKind && method != "init":
		return t.Throw(noSuchElement, method+" on empty queue")
	case k == lazyListKind && (method == "head" || method == "tail"):
		return t.Throw(class, method+" of empty lazy list")
	case k == treeSetKind, k == treeMapKind:
		return t.Throw(noSuchElement, "empty tree")
	case k == hashSetKind, k == hashMapKind:
		return t.Throw(noSuchElement, exhausted)
	case isPart:
		return t.Raise(t.Static(unsupported))
	case k == chunkKind && method == "head":
		return failIndex(t, k, 0, 0)
	}
	return t.Throw(class, missingElement(k, method))
}

// missingElement words the failure of head or last.
func missingElement(k kind, method string) string {
	switch {
	case k == chunkKind:
		return "last of empty IndexedSeq"
	case k == lazyListKind:
		return "LinearSeq.last"
	case k == priorityQueueKind && method == "head":
		return "queue is empty"
	case k == linkedMapKind, k == linkedSetKind:
		return "Cannot call ." + method + " on empty " + kinds[k].name
	case k == priorityQueueKind, k == listBufferKind && method == "head":
		return exhausted
	case k == arraySeqKind, k == mutableArraySeqKind, k == wrappedStringKind, k.isBuffer():
		return method + " of empty " + kinds[k].name
	}
	return exhausted
}
