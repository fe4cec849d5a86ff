//go:build !amd64 && !arm64

package prefetch

import "unsafe"

func fetchLines(*uintptr, int)           {}
func fetchBytes(unsafe.Pointer, uintptr) {}
