//go:build jvm

package jar

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/simrun/model/host"
	"example.com/simrun/model/protocol"
	"example.com/simrun/model/release"
	"example.com/simrun/model/selection"
	"example.com/simrun/sim/internal/random"
)

// Whole scenarios seldom meet a counter's overflow, a tie in the fault table or
// a crowded hash bin. This test makes calls that do, of the jar and of the Go
// code, and compares all that each answers. It runs each client jar alone, so
// it covers the stand-ins too.
func TestConformanceCallByCall(t *testing.T) {
	for _, client := range releases() {
		t.Run(client.Name, func(t *testing.T) {
			j := open(t, loneJar(t, client.Name))
			for seed := range uint64(12) {
				want := exercise(client, seed, selection.New)
				got := exerciseJar(t, j, client, seed)
				for i := range want {
					if got[i] != want[i] {
						t.Fatalf("seed %d, call %d:\njar %s\nGo  %s", seed, i, got[i], want[i])
					}
				}
			}
		})
	}
}

func exerciseJar(t *testing.T, j *Jar, client *release.Client, seed uint64) (transcript []string) {
	t.Helper()
	err := j.lend(t.Context(), func(_ context.Context, newStrategy func(selection.Config) selection.Strategy) error {
		transcript = exercise(client, seed, newStrategy)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return transcript
}

// exercise makes random calls of a strategy, and returns a line for each.
func exercise(client *release.Client, seed uint64, newStrategy func(selection.Config) selection.Strategy) (transcript []string) {
	dice := rand.New(rand.NewPCG(seed, 0))
	brokers := brokerNames(seed)
	var names selection.Names
	var forgotten []string
	clock := &handClock{now: -time.Second}
	s := newStrategy(selection.Config{
		Rules: &client.Selection, Enabled: seed%6 != 5,
		LatencyMax: []int64{1, 2, 3000}, NotAvailableDuration: []int64{40, 5000, 60000},
		Names: &names, Clock: clock,
		Stream: func(name string) host.Random { return nearOverflow{random.New(int64(seed), name)} },
		Forgot: func(b selection.Broker) { forgotten = append(forgotten, names.Name(b)) },
	})
	anyBroker := func() selection.Broker { return names.Of(brokers[dice.IntN(len(brokers))]) }
	lists := []*selection.List{selection.NewList("topic", randomRoute(dice, brokers), &names)}
	note := func(format string, args ...any) { transcript = append(transcript, fmt.Sprintf(format, args...)) }

	for range 400 {
		switch roll := dice.IntN(100); {
		case roll < 45:
			list, last := lists[max(len(lists)-1-dice.IntN(8)/7, 0)], selection.NoBroker
			if dice.IntN(2) == 0 {
				last = anyBroker()
			}
			q := s.Select(list, dice.IntN(3), last, last != selection.NoBroker && dice.IntN(2) == 0)
			note("select: %v, forgetting %v, leaving %v", *q, forgotten, list.Queues)
			forgotten = nil
		case roll < 85:
			note("update: %v", s.Update(anyBroker(), dice.Int64N(4), dice.IntN(3) > 0, dice.IntN(3) > 0))
		case roll < 88:
			clock.now += time.Duration(dice.Int64N(int64(3 * time.Second)))
		case roll < 92:
			lists = append(lists, selection.NewList("topic", randomRoute(dice, brokers), &names))
		case roll < 94:
			s.Remove(anyBroker())
		case roll < 96:
			note("reachable: %v", s.MarkReachable(anyBroker()))
		default:
			note("tracked: %v", s.Tracked())
		}
	}
	return transcript
}

// brokerNames returns a few names, or enough to make the table grow, or names
// that share their hash: "Aa" and "BB" do.
func brokerNames(seed uint64) (names []string) {
	switch seed % 4 {
	case 0:
		return []string{"broker-a", "broker-b", "代理-😀", "broker-d", "broker-e"}
	case 1:
		return []string{"broker-a", "broker-b"}
	case 2:
		for i := range 70 {
			names = append(names, fmt.Sprintf("broker-%d", i))
		}
	default:
		for i := range 48 {
			names = append(names, strings.NewReplacer("0", "Aa", "1", "BB").Replace(fmt.Sprintf("%04b", i%16))+string(rune(0x21+i/16*0x100)))
		}
	}
	return names
}

// randomRoute has a few of the brokers. The first can always be written to;
// another may be read-only, or lack its master.
func randomRoute(dice *rand.Rand, brokers []string) *protocol.Route {
	var route protocol.Route
	brokers = slices.Clone(brokers)
	dice.Shuffle(len(brokers), func(i, j int) { brokers[i], brokers[j] = brokers[j], brokers[i] })
	for i, name := range brokers[:1+dice.IntN(min(len(brokers), 6))] {
		member := protocol.Member{Addr: "127.0.0.1:10911"}
		queues := protocol.QueueData{Broker: name, Read: 8, Write: 1 + dice.Int32N(5), Perm: protocol.PermWrite}
		switch roll := dice.IntN(6); {
		case i > 0 && roll == 0:
			member.ID = 1
		case i > 0 && roll == 1:
			queues.Perm = protocol.PermRead
		}
		route.Brokers = append(route.Brokers, protocol.BrokerData{Name: name, Members: []protocol.Member{member}})
		route.Queues = append(route.Queues, queues)
	}
	return &route
}

type handClock struct{ now time.Duration }

func (c *handClock) Now() time.Duration         { return c.now }
func (c *handClock) NewTimer(func()) host.Timer { panic("selection sets no timers") }

// nearOverflow puts half of its draws within a few steps of the end of int32.
type nearOverflow struct{ host.Random }

func (n nearOverflow) Uint64() uint64 {
	bits := n.Random.Uint64()
	if bits>>63 == 0 {
		return math.MaxInt32 + 2 - bits%12
	}
	return bits
}
