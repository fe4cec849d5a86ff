package broker

import "time"

// closingTime is how long a port takes to close, as its threads wind down. The
// sends that arrive meanwhile are stored, and never answered. A real broker took
// 22 ms.
const closingTime = 20 * time.Millisecond

// Stop begins an orderly shutdown (BrokerController.shutdown), and calls exited
// when the process ends. No release waits for its producers to notice: they
// keep the broker in their routes until their next poll.
func (b *Broker) Stop(exited func()) {
	if b.stopping {
		return
	}
	b.stopping = true
	// Through a timer, because a frozen process hears the signal when it thaws.
	b.after(0, func() {
		if b.config.Release.Stopping.UnregistersFirst {
			b.unregister(func() { b.stopServing(exited) })
		} else {
			b.stopServing(func() { b.unregister(exited) })
		}
	})
}

// stopServing closes the ports, one after the other, and then the store. With
// enableShutdownGracefully each port first spends a while answering GO_AWAY.
func (b *Broker) stopServing(done func()) {
	settings, rules := &b.config.Settings, &b.config.Release.Stopping
	if len(b.ports) == 0 {
		b.store.closed = true
		b.after(rules.StoreTime, done)
		return
	}
	closePort := func() {
		b.ports[0].Mute()
		b.after(closingTime, func() {
			b.ports[0].Close()
			b.ports = b.ports[1:]
			b.stopServing(done)
		})
	}
	if settings.EnableShutdownGracefully && rules.HasGoAway {
		b.draining = b.ports[0]
		b.after(settings.ShutdownWaitTime, closePort)
	} else {
		closePort()
	}
}
