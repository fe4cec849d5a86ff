//go:build !linux

package socket

import (
	"net"
	"net/netip"
)

// reserve only checks that the port is free. On these systems a socket that is
// bound and not listening may drop connections, where a dead server refuses them.
func reserve(addr netip.AddrPort, _ bool) (*port, error) {
	l, err := listenOn(addr)
	if err != nil {
		return nil, err
	}
	number := l.Addr().(*net.TCPAddr).AddrPort().Port()
	return &port{netip.AddrPortFrom(addr.Addr(), number), func() {}}, l.Close()
}
