package java

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding"
	"hash"

	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/core/text"
	rt "zrepl/runtime"
)

// digestNatives keep no state. That of a hash goes back to the caller as bytes, where a search can see it.
func digestNatives() vm.Natives {
	return vm.Natives{
		"java.security.MessageDigest.absorb": func(t *vm.Thread, name, state, data Value) Value {
			h := resumeHash(t, name, state)
			h.Write(text.BytesOf(t, data))
			saved, err := h.(encoding.BinaryMarshaler).MarshalBinary()
			check(t, err)
			return rt.Of(&text.Bytes{Data: saved})
		},
		"java.security.MessageDigest.sum": func(t *vm.Thread, name, state Value) Value {
			return rt.Of(&text.Bytes{Data: resumeHash(t, name, state).Sum(nil)})
		},
	}
}

func resumeHash(t *vm.Thread, name, state Value) hash.Hash {
	h := newHash(t.Text(name))
	if saved, ok := state.Ref().(*text.Bytes); ok {
		check(t, h.(encoding.BinaryUnmarshaler).UnmarshalBinary(saved.Data))
	}
	return h
}

func newHash(name string) hash.Hash {
	switch name {
	case "MD5":
		return md5.New()
	case "SHA1":
		return sha1.New()
	case "SHA224":
		return sha256.New224()
	case "SHA256":
		return sha256.New()
	case "SHA384":
		return sha512.New384()
	}
	return sha512.New()
}
