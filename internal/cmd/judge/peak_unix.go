//go:build unix

package main

import (
	"os"
	"runtime"
	"syscall"
)

func peakMegabytes(process *os.ProcessState) int64 {
	peak := process.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS == "darwin" { // which counts bytes, where the others count kilobytes
		return peak >> 20
	}
	return peak >> 10
}
