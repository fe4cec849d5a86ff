//go:build !unix

package socket

import "syscall"

// writeNow writes nothing, because here a write cannot be tried without the
// risk of waiting. All output goes through a goroutine.
func writeNow(syscall.RawConn, []byte) (written int, err error) { return 0, nil }
