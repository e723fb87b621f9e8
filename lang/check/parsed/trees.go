//go:build !wasm

package parsed

import _ "embed" // for trees

//go:embed trees.bin
var trees string
