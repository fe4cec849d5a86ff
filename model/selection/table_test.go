package selection

import (
	"math"
	"strings"
	"testing"
	"time"

	"example.com/simrun/model/protocol"
)

func TestHowLongALatencyIsolates(t *testing.T) {
	for _, c := range []struct {
		version       string
		latencyMillis int64
		want          time.Duration
	}{
		{"4.9.8", 549, 0}, {"4.9.8", 550, 30 * time.Second}, {"4.9.8", 3000, 3 * time.Minute},
		{"5.3.3", 550, 2 * time.Second}, {"5.3.3", 3000, 6 * time.Second}, {"5.3.3", 99999, 30 * time.Second},
	} {
		equal(t, c.version, newProducer(t, c.version, on, "a:1").answered("a", c.latencyMillis), c.want)
	}
}

func TestTheTableIsReadFromItsEnd(t *testing.T) {
	p := newProducer(t, "4.9.8", on, "a:1", func(c *Config) {
		c.LatencyMax, c.NotAvailableDuration = []int64{500, 100}, []int64{9000, 1000}
	})
	equal(t, "600 ms", p.answered("a", 600), time.Second)
}

func TestOneBusyReply(t *testing.T) {
	equal(t, "4.9.8", newProducer(t, "4.9.8", on, "a:1").unreachable("a"), 10*time.Minute)
	equal(t, "5.1.4", newProducer(t, "5.1.4", on, "a:1").unreachable("a"), Forever)
	equal(t, "5.2.0", newProducer(t, "5.2.0", on, "a:1").unreachable("a"), 10*time.Second)
}

func TestAProbeBringsBackABrokerButDoesNotShortenItsTime(t *testing.T) {
	p := newProducer(t, "5.1.4", on, "a:1 b:1")
	p.unreachable("a")
	p.now = time.Hour
	p.sends("b0 b0")
	equal(t, "available from", p.MarkReachable(p.names.Of("a")), 10*time.Second)
	p.sends("a0 b0")
}

func TestIsolationEndsOnItsMillisecond(t *testing.T) {
	p := newProducer(t, "5.3.3", on, "a:1 b:1")
	p.now = 900 * time.Microsecond
	p.failed("a")
	p.now = 10*time.Second - 1
	p.sends("b0 b0")
	p.now++
	p.sends("a0 b0")
}

func TestALateSuccessCancelsAnIsolationOnlyUpTo513(t *testing.T) {
	for version, want := range map[string]time.Duration{"5.1.3": 0, "5.1.4": 10 * time.Second} {
		p := newProducer(t, version, on, "a:1")
		p.failed("a")
		equal(t, version, p.answered("a", 1), want)
	}
}

func TestTheLastResortCanEraseABrokerFromTheList(t *testing.T) {
	story := func(version string) *producer {
		p := newProducer(t, version, on, "a:2 b:2")
		p.answered("a", 700)
		p.answered("b", 600)
		p.sends("b1 b0 b1 b0") // both are isolated, and b was quicker
		p.now = time.Minute
		return p
	}
	p := story("4.9.7")
	p.hasList("b1 b0 b1 b0")
	p.sends("b0 b1 b0 b1")

	p = story("4.9.8")
	p.hasList("a0 a1 b0 b1")
	p.sends("a1 b0 b1 a0")
}

func TestAnOverwriteReachesAnAttemptInFlight(t *testing.T) {
	p := newProducer(t, "4.9.7", on, "a:1")
	inFlight := p.Select(p.list, 0, NoBroker, false)
	p.list.Route = routeOf("a:1 b:1")
	p.answered("a", 700)
	p.answered("b", 600)
	p.sends("b0")
	equal(t, "the first attempt's queue", p.show(*inFlight), "b0")
}

func TestTheLastResortTakesTurnsAmongTheBetterHalf(t *testing.T) {
	p := newProducer(t, "4.9.8", on, "a:1 b:1 c:1 d:1 e:1")
	for i, broker := range []string{"d", "b", "e", "a", "c"} {
		p.answered(broker, 600+int64(i))
	}
	p.sends("b0 d0 b0 d0")
}

func TestTiesAreShuffledOnlyUpTo493(t *testing.T) {
	for version, want := range map[string]int{"4.9.3": 3, "4.9.4": 1} {
		p := newProducer(t, version, on, "a:1 b:1 c:1")
		p.failed("c")
		p.failed("b")
		p.failed("a")
		winners := map[Broker]bool{}
		for range 50 {
			winners[p.Select(p.list, 0, NoBroker, false).Broker] = true
		}
		equal(t, version, len(winners), want)
	}
}

func TestAWinnerThatLeftTheRouteIsForgotten(t *testing.T) {
	var forgotten []Broker
	p := newProducer(t, "4.9.8", on, "a:2", func(c *Config) { c.Forgot = func(b Broker) { forgotten = append(forgotten, b) } })
	p.answered("gone", 1)
	p.failed("a")
	p.sends("a0")
	p.tracks("a")
	if len(forgotten) != 1 || p.names.Name(forgotten[0]) != "gone" {
		t.Errorf("heard of %v", forgotten)
	}
}

func TestOnly498ChecksThatTheWinnerIsWritable(t *testing.T) {
	for version, want := range map[string]string{"4.9.7": "drained0", "4.9.8": "a0", "5.0.0": "drained0"} {
		p := newProducer(t, version, on, "a:1")
		route := routeOf("a:1 drained:1")
		route.Queues[1].Perm = protocol.PermRead
		p.list = NewList("topic", route, &p.names)
		p.answered("drained", 1)
		p.failed("a")
		p.sends(want)
	}
}

func TestAnOverflowCanGiveANegativeQueueID(t *testing.T) {
	p := newProducer(t, "4.8.0", on, "a:3")
	p.seed = math.MaxInt32 - 2
	p.failed("a")
	p.sends("a-2")
}

// The orders are those that a ConcurrentHashMap printed under OpenJDK 17. The
// tests of sim/jar compare many more.
func TestTheTableIteratesInJavasOrder(t *testing.T) {
	for _, c := range []struct{ name, added, want string }{
		{"by bin", "broker-c broker-a 代理 broker-b", "代理 broker-b broker-c broker-a"},
		{"one bin, by arrival", "BB Aa C#", "BB Aa C#"},
		{"a ninth in one bin grows the table", "A a ! á Á ¡ ā ġ Ł", "ā ! ġ A Ł a ¡ Á á"},
		{"the 24th doubles it", "A a á B b C c D d E e F f G g H h I i J j K k Á", "A Á B C D E F G H I J K á a b c d e f g h i j k"},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := newProducer(t, "5.3.3", on, "a:1")
			for name := range strings.FieldsSeq(c.added) {
				p.answered(name, 1)
			}
			p.tracks(c.want)
		})
	}
}

func TestRemoveClearsAnEntry(t *testing.T) {
	p := newProducer(t, "5.1.4", on, "a:1 b:1")
	p.unreachable("a")
	p.answered("b", 1)
	p.Remove(p.names.Of("a"))
	p.Remove(p.names.Of("never seen"))
	p.tracks("b")
	p.sends("b0 a0")
}
