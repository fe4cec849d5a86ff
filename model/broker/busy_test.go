package broker_test

import (
	"testing"
	"time"

	"example.com/simrun/model/broker"
	"example.com/simrun/model/protocol"
)

func TestStall(t *testing.T) {
	f := start(t, "4.9.8")
	f.Run(3 * ms) // off the sweep's grid
	f.SetCondition(broker.Condition{Stalled: true})
	for range 4 {
		f.client.Ask(send("T", 0), 0) // one for each thread
	}

	shed := f.client.Ask(send("T", 0), 900*ms)
	if want := "[TIMEOUT_CLEAN_QUEUE]broker busy, start flow control for a while, period in queue: 207ms, size of queue: 0"; shed.Remark != want || shed.At != 210*ms || shed.Code != protocol.SystemBusy {
		t.Errorf("the first to wait: %+v", shed)
	}
	shed = f.client.Ask(send("T", 0), 200*ms)
	if want := "[PCBUSY_CLEAN_QUEUE]broker busy, start flow control for a while, period in queue: 107ms, size of queue: 0"; shed.Remark != want {
		t.Errorf("one that waits when the page cache turns busy: %+v", shed)
	}
	f.want(send("T", 0), protocol.SystemBusy, "[REJECTREQUEST]system busy")
	f.want(protocol.Command{Code: protocol.Heartbeat}, protocol.Success, "")

	if f.stored != 0 {
		t.Errorf("%d stored under the lock", f.stored)
	}
	f.SetCondition(broker.Condition{})
	if f.Run(0); f.stored != 4 {
		t.Errorf("%d stored on release, want 4", f.stored)
	}
	f.want(send("T", 0), protocol.Success, "")
}

func TestBusyBrokerAnswersOnewayUpTo500(t *testing.T) {
	for version, answers := range map[string]bool{"5.0.0": true, "5.1.0": false} {
		f := start(t, version)
		f.SetCondition(broker.Condition{Stalled: true})
		f.Run(2 * time.Second)
		oneway := send("T", 0)
		oneway.Oneway = true
		if reply := f.client.Ask(oneway, ms); (reply != nil) != answers {
			t.Errorf("%s: reply %+v", version, reply)
		}
	}
}

func TestThreadThatFindsThePageCacheBusy(t *testing.T) {
	for version, code := range map[string]protocol.Code{"5.2.0": protocol.SystemError, "5.3.0": protocol.SystemBusy} {
		f := start(t, version, func(c *broker.Config) { c.NameServers = append(c.NameServers, "hung:9876") })
		f.hang("hung:9876")
		f.SetCondition(broker.Condition{Stalled: true})
		// Creating a topic holds the thread until its registration times out.
		reply := f.client.Ask(send("new", 0), 25*time.Second)
		if reply.Code != code || reply.At != 24*time.Second || reply.Remark[:17] != "[PC_SYNCHRONIZED]" {
			t.Errorf("%s: %+v", version, reply)
		}
	}
}

func TestFullQueueWithoutFastFailure(t *testing.T) {
	f := start(t, "4.7.1", func(c *broker.Config) {
		c.Settings.SendThreadPoolQueueCapacity, c.Settings.BrokerFastFailureEnable = 40, false
		c.Work = func() time.Duration { return time.Second }
	})
	// In two rounds, so that the ring grows while it is wrapped.
	var opaque int32
	for _, count := range []int{12, 35} {
		f.Run(6 * time.Second)
		for range count {
			request := send("T", 0)
			request.Opaque, opaque = opaque, opaque+1
			f.client.Ask(request, 0)
		}
	}
	f.want(send("T", 0), protocol.SystemBusy, "[OVERLOAD]system busy")
	f.Run(time.Minute)
	for _, r := range f.client.Replies {
		if r.Code == protocol.Success && r.QueueOffset != int64(r.Opaque) {
			t.Fatalf("request %d was stored at %d", r.Opaque, r.QueueOffset)
		}
	}
	if f.stored != 47 {
		t.Errorf("%d stored, want 47", f.stored)
	}
}

func TestFullDiskIsNoticedAtTheNextCheck(t *testing.T) {
	for version, first := range map[string]time.Duration{"4.7.0": time.Minute, "4.7.1": time.Second, "5.0.0": time.Minute} {
		f := start(t, version, func(c *broker.Config) { c.Uptime = 0 })
		f.SetCondition(broker.Condition{DiskFull: true})
		f.Run(first - ms)
		f.want(send("T", 0), protocol.Success, "")
		f.want(send("T", 0), protocol.ServiceNotAvailable, "service not available now")
		f.SetCondition(broker.Condition{})
		f.Run(10*time.Second - 2*ms)
		f.want(send("T", 0), protocol.ServiceNotAvailable, "service not available now")
		f.want(send("T", 0), protocol.Success, "")
	}
}

func TestOnlyCodes10To12AreStored(t *testing.T) {
	for code, stored := range map[protocol.Code]int{1: 0, 2: 0, 10: 1, 11: 1, 12: 1, 13: 0, 777: 0} {
		f := start(t, "4.9.8")
		f.SetCondition(broker.Condition{Fail: func() protocol.Code { return code }})
		if reply := f.want(send("T", 0), code, ""); f.stored != stored || (reply.Message != nil) != (stored == 1) {
			t.Errorf("code %d: %d stored, reply %+v", code, f.stored, reply)
		}
	}
}
