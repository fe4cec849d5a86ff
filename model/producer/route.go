package producer

import (
	"cmp"
	"slices"
	"time"

	"example.com/simrun/model/internal/fiber"
	"example.com/simrun/model/internal/remoting"
	"example.com/simrun/model/protocol"
	"example.com/simrun/model/selection"
)

// routeLockWait is how long Java waits for lockNamesrv before it gives up.
const routeLockWait = 3 * time.Second

// topic is a topic that the producer polls.
type topic struct {
	name string
	// list is nil until a route has arrived. It can be empty.
	list *selection.List
	// used is false for the default topic, which some releases poll unasked.
	used bool
}

func (t *topic) usable() bool { return t.list != nil && len(t.list.Queues) > 0 }

func (p *Producer) topic(name string) *topic {
	if p.recent != nil && p.recent.name == name {
		return p.recent
	}
	i := slices.IndexFunc(p.topics, func(t *topic) bool { return t.name == name })
	if i < 0 {
		i, p.topics = len(p.topics), append(p.topics, &topic{name: name})
	}
	p.recent = p.topics[i]
	p.recent.used = true
	return p.recent
}

// findRoute is tryToFindTopicPublishInfo. A cached list is used as it is: no
// failed send ever refreshes it. A topic that has never had a route borrows
// the default topic's.
func (p *Producer) findRoute(f *fiber.Fiber, name string, tag remoting.Tag) (*selection.List, *failure) {
	t, source := p.topic(name), "cache"
	var e *failure
	if !t.usable() {
		source, e = "nameServer", p.refresh(f, t, t.name, tag)
	}
	if t.list == nil && !e.escapes() {
		source = "defaultTopic"
		if second := p.refresh(f, t, p.client.Routing.DefaultTopic, tag); second.escapes() {
			e = second
		}
	}
	if t.usable() && !e.escapes() {
		if p.tracer != nil {
			p.tracer.routeUsed(tag, source, len(t.list.Queues))
		}
		return t.list, nil
	}
	if p.tracer != nil {
		p.tracer.routeUsed(tag, "none", 0)
	}
	p.remoting.Stumble(f)
	if e.escapes() {
		return nil, e
	}
	why := e.details()
	text := "No route info of this topic: " + name + " (" + cmp.Or(why.text, why.kind, "no writable queue") + ")"
	return nil, &failure{kind: clientException, code: why.code, text: text}
}

// refresh is updateTopicRouteInfoFromNameServer: it asks for the route of the
// topic named ask, and installs it as t's. Any failure leaves the cache alone.
func (p *Producer) refresh(f *fiber.Fiber, t *topic, ask string, tag remoting.Tag) *failure {
	if !p.lockRoutes(f) {
		return nil
	}
	defer p.routeLock.Release(1)
	route, e := p.lookUp(f, ask)
	if e != nil {
		// That an unused topic is unknown is no news, but a dead name server is.
		if p.tracer != nil && (t.used || e.kind != clientException) {
			p.tracer.lookupFailed(tag, e)
		}
		if e.kind != clientException && p.client.Routing.LookupErrorsEscape {
			return &failure{kind: illegalStateException, cause: e.kind}
		}
		return e
	}
	if ask != t.name {
		route = borrow(route, int32(p.settings.DefaultTopicQueueNums))
	}
	if !t.usable() || !sameRoute(t.list.Route, route) {
		p.install(t, route)
		if p.tracer != nil && t.used {
			p.tracer.installed(tag, t.list, ask != t.name)
		}
	}
	return e
}

func (p *Producer) lockRoutes(f *fiber.Fiber) bool {
	if p.client.Go {
		return p.routeLock.Acquire(f, 1, fiber.Never)
	}
	return p.routeLock.Acquire(f, 1, p.host.Now()+routeLockWait)
}

func (p *Producer) lookUp(f *fiber.Fiber, name string) (*protocol.Route, *failure) {
	call := &remoting.Call{Request: protocol.Command{Code: protocol.GetRoute, Detail: &protocol.Detail{Topic: name}}}
	if err := p.lookups.Invoke(f, nil, call, p.settings.MqClientAPITimeout.Milliseconds()); err != "" {
		return nil, transportFailure(err)
	}
	if reply := &call.Reply; reply.Code != protocol.Success || reply.Detail == nil || reply.Detail.Route == nil {
		return nil, &failure{kind: clientException, code: reply.Code, text: reply.Remark}
	}
	return call.Reply.Detail.Route, nil
}

// LookUp asks a name server for a topic's route, past the cache. If the route
// is nil, the result says why.
func (p *Producer) LookUp(topic string, done func(*protocol.Route, Result)) {
	p.fibers.Go(fiber.Func(func(f *fiber.Fiber) {
		route, e := p.lookUp(f, topic)
		done(route, e.result())
	}))
}

// borrow makes a topic's route from the default topic's.
func borrow(template *protocol.Route, queues int32) *protocol.Route {
	route := *template
	route.Queues = slices.Clone(route.Queues)
	for i := range route.Queues {
		q := &route.Queues[i]
		q.Read = min(q.Read, queues)
		q.Write = q.Read
	}
	return &route
}

// sameRoute ignores order. A slave that comes or goes is a change, and so
// restarts the round robin.
func sameRoute(a, b *protocol.Route) bool {
	if a == b {
		return true
	}
	brokers := func(r *protocol.Route) []protocol.BrokerData {
		return slices.SortedFunc(slices.Values(r.Brokers), func(x, y protocol.BrokerData) int { return cmp.Compare(x.Name, y.Name) })
	}
	queues := func(r *protocol.Route) []protocol.QueueData {
		return slices.SortedFunc(slices.Values(r.Queues), func(x, y protocol.QueueData) int { return cmp.Compare(x.Broker, y.Broker) })
	}
	return a.OrderTopicConf == b.OrderTopicConf && slices.Equal(queues(a), queues(b)) &&
		slices.EqualFunc(brokers(a), brokers(b), func(x, y protocol.BrokerData) bool {
			return x.Name == y.Name && slices.Equal(x.Members, y.Members)
		})
}

// install replaces the addresses of the route's brokers and the topic's list.
// Sends under way keep the old list, and the fault table is untouched.
func (p *Producer) install(t *topic, route *protocol.Route) {
	for i := range route.Brokers {
		state := p.broker(p.names.Of(route.Brokers[i].Name))
		state.master, state.target = nil, nil
		if addr := route.Brokers[i].Master(); addr != "" {
			state.master = p.remoting.Endpoint(addr)
			state.target = state.master
			if p.settings.VipChannelEnabled {
				state.target = p.remoting.Endpoint(protocol.VIP(addr))
			}
		}
	}
	t.list = selection.NewList(t.name, route, p.names)
	if t.used {
		p.observer.Routed(queuesByBroker(t.list))
	}
}

func queuesByBroker(list *selection.List) []int {
	var counts []int
	for _, q := range list.Queues {
		for int(q.Broker) >= len(counts) {
			counts = append(counts, 0)
		}
		counts[q.Broker]++
	}
	return counts
}
