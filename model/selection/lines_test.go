package selection

import (
	"testing"

	"example.com/simrun/internal/prefetch"
)

func TestTheNextPickIsForeseenAndNotChanged(t *testing.T) {
	for _, version := range []string{"4.7.1", "4.9.8", "5.3.3"} {
		p, untouched := newProducer(t, version, on, "a:2 b:3 c:1"), newProducer(t, version, on, "a:2 b:3 c:1")
		for i := range 20 {
			lines := make(prefetch.Lines, 0, 4)
			foreseen := p.Strategy.(*strategy).ListNextPick(&lines, p.list, 0)
			got, want := *p.Select(p.list, 0, NoBroker, false), *untouched.Select(untouched.list, 0, NoBroker, false)
			if got != want || i > 0 && (foreseen != got.Broker || len(lines) == 0) {
				t.Fatalf("%s, pick %d: foresaw broker %d, picked %v, want %v", version, i, foreseen, got, want)
			}
		}
	}
}
