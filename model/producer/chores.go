package producer

import (
	"time"

	"example.com/simrun/model/internal/fiber"
	"example.com/simrun/model/internal/periodic"
	"example.com/simrun/model/internal/remoting"
	"example.com/simrun/model/protocol"
	"example.com/simrun/model/selection"
)

// When the background work starts, counted from the producer's start. The
// detector's figures are fixed: their setters have no effect on a producer.
const (
	firstPoll      = 10 * time.Millisecond
	firstHeartbeat = time.Second

	detectorPeriod      = 3 * time.Second
	detectInterval      = 2 * time.Second
	detectTimeoutMillis = 200
)

func (p *Producer) startChores(started time.Duration) {
	every := func(first, period time.Duration, run func(*fiber.Fiber)) fiber.Chore {
		runs := periodic.Runs{First: started + first, Period: period}
		return fiber.Chore{Next: runs.Next(p.host.Now()), Period: period, Run: run}
	}
	onOneThread := func(chores ...fiber.Chore) { p.schedules = append(p.schedules, fiber.NewSchedule(p.fibers, chores...)) }

	if p.client.Routing.PollsDefaultTopic {
		p.topics = append(p.topics, &topic{name: p.client.Routing.DefaultTopic})
	}
	poll := every(firstPoll, p.settings.PollNameServerInterval, p.poll)
	heartbeat := every(firstHeartbeat, p.settings.HeartbeatBrokerInterval, func(f *fiber.Fiber) {
		p.forgetOfflineBrokers(f)
		p.heartbeatAll(f)
	})
	if p.client.Go {
		onOneThread(poll)
		onOneThread(heartbeat)
	} else {
		// So every hung broker's heartbeat can hold up a poll.
		onOneThread(poll, heartbeat)
	}
	if p.client.Routing.ScansNameServers && p.settings.ConnectTimeout > 0 {
		onOneThread(every(0, p.settings.ConnectTimeout, p.remoting.ScanNameServers))
	}
	if p.settings.StartDetectorEnable {
		onOneThread(every(detectorPeriod, detectorPeriod, p.detect))
	}
}

func (p *Producer) poll(f *fiber.Fiber) {
	for _, t := range p.topics {
		if e := p.refresh(f, t, t.name, remoting.Tag{}); e.escapes() {
			return
		}
	}
}

// forgetOfflineBrokers is cleanOfflineBroker. It drops the addresses that no
// cached route has, but closes no connection and leaves the fault table alone.
func (p *Producer) forgetOfflineBrokers(f *fiber.Fiber) {
	if !p.lockRoutes(f) {
		return
	}
	defer p.routeLock.Release(1)
	routed := make(map[string]bool, len(p.brokers))
	for _, t := range p.topics {
		if t.list == nil {
			continue
		}
		for _, b := range t.list.Route.Brokers {
			for _, member := range b.Members {
				routed[member.Addr] = true
			}
		}
	}
	for i := range p.brokers {
		if b := &p.brokers[i]; b.master != nil && !routed[b.master.Addr] {
			b.master, b.target = nil, nil
		}
	}
}

// heartbeatAll visits the masters one by one, unless a heartbeat is under way.
// A failure never reaches the fault table, but its timeout can close the
// connection that the sends are waiting on.
func (p *Producer) heartbeatAll(f *fiber.Fiber) {
	if p.heartbeatLock.Acquire(f, 1, p.host.Now()) {
		p.tellAll(f, protocol.Heartbeat)
		p.heartbeatLock.Release(1)
	}
}

// greet sends a heartbeat on a new connection to a master. Against a frozen
// broker that makes a cycle: connect, heartbeat, time out, close, connect.
func (p *Producer) greet(e *remoting.Endpoint) {
	p.events.Submit(fiber.TaskFunc(func(f *fiber.Fiber, _ int) {
		for i := range p.brokers {
			if p.brokers[i].master == e && p.heartbeatLock.Acquire(f, 1, p.host.Now()) {
				p.tell(f, e, p.introduction(protocol.Heartbeat))
				p.heartbeatLock.Release(1)
			}
		}
	}))
}

func (p *Producer) tellAll(f *fiber.Fiber, code protocol.Code) {
	call := p.introduction(code)
	for i := range p.brokers {
		if master := p.brokers[i].master; master != nil {
			p.tell(f, master, call)
		}
	}
}

func (p *Producer) introduction(code protocol.Code) *remoting.Call {
	return &remoting.Call{Request: protocol.Command{Code: code, Detail: &protocol.Detail{ClientID: p.clientID, Group: p.group}}}
}

func (p *Producer) tell(f *fiber.Fiber, e *remoting.Endpoint, call *remoting.Call) {
	timeout := p.settings.MqClientAPITimeout.Milliseconds()
	if p.client.Go {
		timeout = goAttemptMillis
	}
	p.remoting.Invoke(f, e, call, timeout)
}

// detect is one round of the reachability detector. A reply marks the broker
// reachable and a failure changes nothing in the table, but a probe that times
// out closes the connection, which frees the sends that wait on it.
func (p *Producer) detect(f *fiber.Fiber) {
	for _, b := range p.strategy.Tracked() {
		state, now := p.broker(b), p.host.Now()
		if now < state.nextProbe {
			continue
		}
		state.nextProbe = now + detectInterval
		if state.master == nil {
			p.strategy.Remove(b)
			p.probed(b, now, "removed", nil)
			continue
		}
		call := &remoting.Call{Request: protocol.Command{Code: protocol.GetMaxOffset, Detail: &protocol.Detail{Topic: p.topics[0].name}}}
		if e := replyFailure(call, p.remoting.Invoke(f, state.master, call, detectTimeoutMillis)); e != nil {
			p.probed(b, p.broker(b).available, "", e)
		} else {
			p.probed(b, p.strategy.MarkReachable(b), "", e)
		}
	}
}

func (p *Producer) probed(b selection.Broker, available time.Duration, note string, e *failure) {
	if p.tracer != nil {
		p.tracer.probed(b, available, note, e)
	}
	p.noteAvailable(b, available)
}
