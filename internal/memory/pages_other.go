//go:build !linux

package memory

const wedgeBytes = 0

func preferHugePages() {}
