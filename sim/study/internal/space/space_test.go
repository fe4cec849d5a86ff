package space

import (
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"example.com/simrun/model/producer"
	"example.com/simrun/model/release"
)

func wide(client *release.Client, async bool) *Space {
	s := New(client, producer.Defaults(client))
	s.Widen(client, async)
	return s
}

func TestTheStartIsTheDefaultsSwitchedOn(t *testing.T) {
	for _, client := range release.Clients() {
		s, want := wide(client, false), producer.Defaults(client)
		want.SendLatencyFaultEnable = !client.Go
		if diff := cmp.Diff(want, s.At(s.Start())); diff != "" || s.Distance(s.Start()) != 0 {
			t.Errorf("%s: %s", client.Name, diff)
		}
	}
}

func TestEveryPointIsOrderedRoundAndValidForItsRelease(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		client := rapid.SampledFrom(release.Clients()).Draw(t, "client")
		async := rapid.Bool().Draw(t, "async")
		s, defaults := wide(client, async), producer.Defaults(client)
		var point []int
		for _, n := range s.Levels() {
			point = append(point, rapid.IntRange(0, n-1).Draw(t, "level"))
		}
		p := s.At(point)
		if len(p.LatencyMax) != len(p.NotAvailableDuration) || !slices.IsSorted(p.NotAvailableDuration) {
			t.Fatalf("tables %v and %v", p.LatencyMax, p.NotAvailableDuration)
		}
		for row, limit := range p.LatencyMax {
			if row > 0 && limit <= p.LatencyMax[row-1] || limit%10 != 0 || p.NotAvailableDuration[row]%1000 != 0 {
				t.Fatalf("tables %v and %v", p.LatencyMax, p.NotAvailableDuration)
			}
		}
		if !client.Go && p.NotAvailableDuration[Row(p.LatencyMax, client.Selection.IsolationLatency)] != s.Axes[0].Values[point[0]] {
			t.Fatalf("the first axis is not what an error costs: %v", p.NotAvailableDuration)
		}
		if !client.Sending.HasDetector && p.StartDetectorEnable {
			t.Fatal("a detector that does not exist")
		}
		if (async || !client.Sending.CapsAttempts) && p.SendMsgMaxTimeoutPerRequest >= 0 {
			t.Fatal("a cap that would do nothing")
		}
		if (async || !client.Sending.RetryCodesSettable) && !slices.Equal(p.RetryResponseCodes, defaults.RetryResponseCodes) {
			t.Fatal("retry codes that would do nothing")
		}
	})
}

func TestMovingTheErrorRowKeepsTheRestWhereItCan(t *testing.T) {
	for name, want := range map[string][]int64{
		"4.9.8": {0, 0, 30e3, 45e3, 45e3, 45e3, 45e3},
		"5.2.0": {0, 0, 2e3, 5e3, 6e3, 45e3, 45e3},
	} {
		client := release.FindClient(name)
		s := New(client, producer.Defaults(client))
		point := s.Start()
		point[0] = slices.Index(s.Axes[0].Values, (45 * time.Second).Milliseconds())
		if diff := cmp.Diff(want, s.At(point).NotAvailableDuration); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}
