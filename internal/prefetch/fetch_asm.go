//go:build amd64 || arm64

package prefetch

import "unsafe"

//go:noescape
func fetchLines(lines *uintptr, count int)

//go:noescape
func fetchBytes(first unsafe.Pointer, count uintptr)
