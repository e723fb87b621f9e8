package java

import (
	"bytes"
	"encoding/base64"
	"strconv"

	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/core/text"
	rt "zrepl/runtime"
)

func base64Natives() vm.Natives {
	return vm.Natives{"java.util.Base64.encode": encodeBase64, "java.util.Base64.decode": decodeBase64}
}

func alphabet(forURLs, isPadded bool) *base64.Encoding {
	encoding := base64.StdEncoding
	if forURLs {
		encoding = base64.URLEncoding
	}
	if !isPadded {
		return encoding.WithPadding(base64.NoPadding)
	}
	return encoding
}

func encodeBase64(t *vm.Thread, data, forURLs, pads Value) Value {
	return vm.String(alphabet(t.Bool(forURLs), t.Bool(pads)).EncodeToString(text.BytesOf(t, data)))
}

func decodeBase64(t *vm.Thread, encoded, forURLs Value) Value {
	source := text.BytesOf(t, encoded)
	encoding := alphabet(t.Bool(forURLs), bytes.ContainsRune(source, '='))
	data, err := encoding.AppendDecode(nil, source)
	if err != nil || bytes.ContainsAny(source, "\r\n") { // Go skips line ends, and Java refuses them.
		t.Throw("java.lang.IllegalArgumentException", base64Mistake(encoding, source))
	}
	return rt.Of(&text.Bytes{Data: data})
}

// base64Mistake is the JVM's message for a text that it cannot decode.
func base64Mistake(encoding *base64.Encoding, source []byte) string {
	digits, _, isPadded := bytes.Cut(source, []byte("="))
	if len(source) == 1 {
		return "Input byte[] should at least have 2 bytes for base64 bytes"
	}
	for _, digit := range digits {
		if group, _ := encoding.AppendDecode(nil, bytes.Repeat([]byte{digit}, 4)); len(group) == 0 {
			return "Illegal base64 character " + strconv.FormatInt(int64(int8(digit)), 16)
		}
	}
	switch rest := len(digits) % 4; {
	case rest == 1:
		return "Last unit does not have enough valid bits"
	case isPadded && (rest == 0 || rest == 2 && !bytes.HasPrefix(source[len(digits):], []byte("=="))):
		return "Input byte array has wrong 4-byte ending unit"
	default:
		return "Input byte array has incorrect ending byte at " + strconv.Itoa(len(digits)+4-rest)
	}
}
