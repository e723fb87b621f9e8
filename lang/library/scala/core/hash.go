package core

import (
	"math/bits"

	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// Murmur is the running state of MurmurHash3 over 32-bit words, from which Scala makes the hash codes of
// products and collections. They decide the order in which larger maps and sets print.
type Murmur uint32

// productSeed starts the hash of a tuple or case class.
const productSeed Murmur = 0xcafebabe

// Mix adds a word.
func (h Murmur) Mix(word int32) Murmur {
	return Murmur(bits.RotateLeft32(uint32(h.MixLast(word)), 13))*5 + 0xe6546b64
}

// MixLast adds the last word, which needs less stirring.
func (h Murmur) MixLast(word int32) Murmur {
	return h ^ Murmur(bits.RotateLeft32(uint32(word)*0xcc9e2d51, 15))*0x1b873593
}

// Finish returns the hash code. Scala passes the number of elements, or 0 for a range.
func (h Murmur) Finish(count int) int32 {
	h ^= Murmur(count)
	h = (h ^ h>>16) * 0x85ebca6b
	h = (h ^ h>>13) * 0xc2b2ae35
	return int32(h ^ h>>16)
}

// productHash returns the hash code of a case class or tuple with the given name, such as Tuple2.
func productHash(t *vm.Thread, name string, elements ...Value) int32 {
	nameHash := t.Hash(vm.String(name))
	if len(elements) == 0 {
		return nameHash
	}
	h := productSeed.Mix(nameHash)
	for _, element := range elements {
		h = h.Mix(t.Hash(element))
	}
	return h.Finish(len(elements))
}

// identities numbers the objects whose identity a run has hashed.
type identities struct{ hashes map[Value]int32 }

// identityHash returns a hash code for the identity of v. It looks as arbitrary as the JVM's, but depends only
// on the order of asking, so that runs repeat.
func identityHash(t *vm.Thread, v Value) int32 {
	seen := vm.State[identities](t)
	hash, ok := seen.hashes[v]
	if !ok {
		if seen.hashes == nil {
			seen.hashes = map[rt.Value]int32{}
		}
		hash = productSeed.Finish(len(seen.hashes))&0x7fffffff | 0x10000000
		seen.hashes[v] = hash
	}
	return hash
}
