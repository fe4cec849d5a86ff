package main

import (
	"runtime"
	"syscall"
)

// preferHugePages asks Linux to back the next so many bytes of the heap with huge
// pages. A fleet's run then spends less time in looking up addresses.
func preferHugePages(bytes int64) {
	const least, most = 64 << 20, 256 << 20
	if bytes < least {
		return
	}
	// The advice stays with the addresses, which Go reuses once the block is
	// collected. It is only a hint, so a refusal does no harm.
	_ = syscall.Madvise(make([]byte, min(bytes, most)), syscall.MADV_HUGEPAGE)
	runtime.GC()
}
