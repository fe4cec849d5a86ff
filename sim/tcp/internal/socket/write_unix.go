//go:build unix

package socket

import (
	"errors"
	"syscall"
)

// writeNow writes as much as the socket has room for, and never waits. Most
// writes end here, and so cost no switch to another goroutine.
func writeNow(raw syscall.RawConn, data []byte) (written int, err error) {
	closed := raw.Write(func(fd uintptr) bool {
		written, err = syscall.Write(int(fd), data)
		return true
	})
	switch {
	case closed != nil:
		return 0, closed
	case errors.Is(err, syscall.EAGAIN), errors.Is(err, syscall.EINTR):
		return 0, nil
	}
	return max(written, 0), err
}
