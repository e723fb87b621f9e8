//go:build !unix

package main

import "os"

// peakMegabytes is zero where the system does not tell it.
func peakMegabytes(*os.ProcessState) int64 { return 0 }
