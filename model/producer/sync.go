package producer

import (
	"slices"
	"time"

	"example.com/simrun/model/internal/fiber"
	"example.com/simrun/model/internal/remoting"
	"example.com/simrun/model/protocol"
	"example.com/simrun/model/selection"
)

// sendDefault is sendDefaultImpl. All its attempts, and the route lookup before
// them, share one budget, and each attempt is given all that is left. So an
// attempt that times out normally leaves nothing for a retry.
func (p *Producer) sendDefault(f *fiber.Fiber, t *delivery, timeout int64) *failure {
	began := p.millis()
	list, e := p.findRoute(f, t.message.Topic, t.call.Tag)
	if e != nil {
		return e
	}
	t.list = list
	return p.makeAttempts(f, t, began, timeout, nil)
}

// makeAttempts is the retry loop. If direct is not nil, the first attempt has
// begun there.
func (p *Producer) makeAttempts(f *fiber.Fiber, t *delivery, began, timeout int64, direct *directSend) (e *failure) {
	// queue points into the shared list. If another thread's last-resort pick
	// overwrites that slot meanwhile, this send blames the wrong broker.
	var queue *selection.Queue
	hasResult := false
	for attempt := 1; attempt <= p.mostAttempts(t.mode); attempt++ {
		now := began
		if attempt == 1 && direct != nil {
			queue, e = direct.queue, direct.endAttempt(f)
		} else {
			last := selection.NoBroker
			if queue != nil {
				last = queue.Broker
			}
			now = p.millis()
			left := timeout - (now - began)
			queue = p.selectQueue(t, last, attempt, left, attempt > 1)
			if left < 0 {
				return unless(hasResult, tooMuchRequest("sendDefaultImpl call timeout"))
			}
			e = p.attempt(f, t, *queue, p.attemptTimeout(t, attempt, left))
		}
		p.reportAttempt(t, queue.Broker, p.millis()-now, e)

		switch {
		case e == nil && t.mode == Async:
			return e
		case e == nil:
			t.stored()
			hasResult = true
			if t.mode == Oneway || t.call.Reply.Code == protocol.Success || !p.settings.RetryAnotherBrokerWhenNotStoreOK {
				return e
			}
			continue
		}
		p.remoting.SpendOverhead(f)
		if e.kind == brokerException && !slices.Contains(p.settings.RetryResponseCodes, e.code) {
			return unless(hasResult, e)
		}
	}
	return unless(hasResult, e.wrapped())
}

func (p *Producer) mostAttempts(mode Mode) int {
	if mode == Sync {
		return p.budget.syncAttempts
	}
	return 1
}

// attemptTimeout is what an attempt is given of the budget that is left.
func (p *Producer) attemptTimeout(t *delivery, attempt int, left int64) int64 {
	if limit := p.budget.perRequest; limit >= 0 && attempt < p.mostAttempts(t.mode) {
		return min(left, limit)
	}
	return left
}

// unless prefers a result that was stored, if not quite as asked, to a failure
// that came after it.
func unless(hasResult bool, e *failure) *failure {
	if hasResult {
		return nil
	}
	return e
}

// reportAttempt tells the fault table how an attempt of sendDefault went.
func (p *Producer) reportAttempt(t *delivery, b selection.Broker, latency int64, e *failure) {
	isolate, reachable := true, true
	switch {
	case e == nil:
		isolate = false
	case e.kind == clientException:
		isolate = !p.client.Sending.ClientErrorsMeasure
	case e.kind == brokerException:
		reachable = false
	default:
		reachable = !p.settings.StartDetectorEnable
	}
	p.update(t, b, latency, isolate, reachable)
}

// sendByKey is sendSelectImpl with the hash selector: one attempt, at the queue
// that the key maps to, whatever the fault table says.
func (p *Producer) sendByKey(f *fiber.Fiber, t *delivery, timeout int64) *failure {
	began := p.millis()
	list, e := p.findRoute(f, t.message.Topic, t.call.Tag)
	if e != nil {
		return e
	}
	left := timeout - (p.millis() - began)
	queue, ok := p.selectByKey(t, list, 1, left)
	switch {
	case !ok:
		return &failure{kind: clientException, text: "select message queue threw exception"}
	case left < 0:
		return tooMuchRequest("sendSelectImpl call timeout")
	}
	if e = p.attempt(f, t, queue, left); e != nil {
		p.remoting.SpendOverhead(f)
	} else if t.mode != Async {
		t.stored()
	}
	return e
}

// attempt is sendKernelImpl: one request to one queue.
func (p *Producer) attempt(f *fiber.Fiber, t *delivery, queue selection.Queue, timeout int64) *failure {
	p.aim(t, queue)
	var e *failure
	switch {
	case t.addr == nil:
		e = &failure{kind: clientException, text: "the broker " + p.names.Name(queue.Broker) + " has no known master"}
	case t.mode == Sync:
		e = replyFailure(t.call, p.remoting.Invoke(f, t.addr, t.call, timeout))
	case t.mode == Oneway:
		e = transportFailure(p.remoting.InvokeOneway(f, t.addr, t.call))
	default:
		if e = t.async.dispatchFirst(f, timeout); e == nil {
			return e
		}
	}
	if p.tracer != nil {
		p.tracer.attemptEnded(t, e)
	}
	return e
}

// aim counts an attempt, and prepares its address and its request.
func (p *Producer) aim(t *delivery, queue selection.Queue) {
	p.countAttempt(t, queue.Broker, queue.ID)
	t.broker, t.addr = queue.Broker, p.address(queue.Broker).target
	p.buildRequest(t, queue)
}

func (p *Producer) countAttempt(t *delivery, b selection.Broker, queue int32) {
	t.attempts, t.attemptAt = t.attempts+1, p.host.Now()
	p.observerOf(t.message.Topic).Attempted(int(b), queue)
}

func (p *Producer) buildRequest(t *delivery, queue selection.Queue) {
	request := &t.call.Request
	*request = protocol.Command{Code: protocol.SendMessageV2, QueueID: queue.ID, MessageID: t.id, Message: t.message}
	if t.message.Batch {
		request.Code = protocol.SendBatch
	} else if p.client.Go {
		request.Code = protocol.SendMessage
	}
	if p.client.Sending.NamesBroker {
		request.Broker = p.names.Name(queue.Broker)
	}
}

// replyFailure is the exception that a finished call amounts to, if any.
func replyFailure(call *remoting.Call, err remoting.Error) *failure {
	if err == "" && !call.Reply.Code.Stored() {
		return &failure{kind: brokerException, code: call.Reply.Code, text: call.Reply.Remark}
	}
	return transportFailure(err)
}

func (p *Producer) selectQueue(t *delivery, last selection.Broker, attempt int, left int64, reset bool) *selection.Queue {
	t.call.Tag.Attempt = t.earlierAttempts + attempt
	queue := p.strategy.Select(t.list, t.call.Tag.Thread, last, reset)
	if p.tracer != nil {
		p.tracer.selected(t.call.Tag, *queue, left, true)
	}
	return queue
}

func (p *Producer) selectByKey(t *delivery, list *selection.List, attempt int, left int64) (selection.Queue, bool) {
	t.call.Tag.Attempt = t.earlierAttempts + attempt
	queue, ok := selection.ByKey(&p.client.Selection, list, t.key)
	if !ok {
		return selection.Queue{}, false
	}
	if p.tracer != nil {
		p.tracer.selected(t.call.Tag, *queue, left, false)
	}
	return *queue, true
}

// update is updateFaultItem, which is called whatever sendLatencyFaultEnable says.
func (p *Producer) update(t *delivery, b selection.Broker, latency int64, isolate, reachable bool) {
	p.noteAvailable(b, p.strategy.Update(b, latency, isolate, reachable))
	if p.tracer != nil && p.settings.SendLatencyFaultEnable {
		p.tracer.updated(t.call.Tag, b, t.mode == Async && t.async.dispatching && !isolate)
	}
}

// noteAvailable tells the observer when an isolation begins, moves or ends.
func (p *Producer) noteAvailable(b selection.Broker, from time.Duration) {
	now := p.host.Now()
	if max(from, p.allAvailable) <= now {
		return
	}
	if state := p.broker(b); from != state.available && max(from, state.available) > now {
		state.available, p.allAvailable = from, max(p.allAvailable, from)
		p.observer.Available(int(b), from)
	}
}
