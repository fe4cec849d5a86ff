package socket

import (
	"net/netip"
	"syscall"
)

// reserve binds a socket that never listens. Linux then refuses connections to
// the port and gives it to nobody else, yet lets a listener share it. So a
// killed server can always come back, and no stranger answers in its place.
//
// A port that the user named may still have the last run's connections in
// TIME_WAIT. Any other must be wholly free.
func reserve(addr netip.AddrPort, named bool) (*port, error) {
	family, local := syscall.AF_INET6, syscall.Sockaddr(&syscall.SockaddrInet6{Port: int(addr.Port()), Addr: addr.Addr().As16()})
	if addr.Addr().Is4() {
		family, local = syscall.AF_INET, &syscall.SockaddrInet4{Port: int(addr.Port()), Addr: addr.Addr().As4()}
	}
	fd, err := syscall.Socket(family, syscall.SOCK_STREAM|syscall.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	release := func() { _ = syscall.Close(fd) }
	share := func() error { return syscall.SetsockoptInt(fd, syscall.SOL_SOCKET, syscall.SO_REUSEADDR, 1) }
	if named {
		err = share()
	}
	if err == nil {
		err = syscall.Bind(fd, local)
	}
	if err == nil {
		err = share()
	}
	if err == nil {
		local, err = syscall.Getsockname(fd)
	}
	if err != nil {
		release()
		return nil, err
	}
	var number int
	switch local := local.(type) {
	case *syscall.SockaddrInet4:
		number = local.Port
	case *syscall.SockaddrInet6:
		number = local.Port
	}
	return &port{netip.AddrPortFrom(addr.Addr(), uint16(number)), release}, nil
}
