package loop

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

// Random sets, resets and stops, also from inside timers, are checked against a
// plain list of what is pending.
func TestTimersFireByTimeThenBySetting(t *testing.T) {
	type setting struct {
		at           time.Duration
		order, timer int
	}
	l, draws := New(0), rand.New(rand.NewPCG(1, 2))
	var pending []setting
	timers := make([]*Timer, 200)
	settings, fired := 0, 0
	meddle := func() {
		i := draws.IntN(len(timers))
		pending = slices.DeleteFunc(pending, func(s setting) bool { return s.timer == i })
		if draws.IntN(4) == 0 {
			timers[i].Stop()
			return
		}
		at := l.Now() + time.Duration(draws.IntN(50)-2)<<(draws.IntN(4)*9)
		timers[i].Set(at)
		settings++
		pending = append(pending, setting{max(at, l.Now()), settings, i})
	}
	for i := range timers {
		timers[i] = l.NewTimer(func() {
			want := slices.MinFunc(pending, func(a, b setting) int { return cmp.Or(cmp.Compare(a.at, b.at), a.order-b.order) })
			if want.timer != i || want.at != l.Now() {
				t.Fatalf("timer %d fired at %v, want %+v", i, l.Now(), want)
			}
			pending = slices.DeleteFunc(pending, func(s setting) bool { return s == want })
			if fired++; fired < 20000 {
				for range draws.IntN(6) {
					meddle()
				}
			}
		})
	}
	for range 500 {
		meddle()
	}
	// A look ahead moves the horizon past timers that are set afterwards.
	for fired < 10000 {
		l.RunUntil(l.Now() + time.Duration(draws.IntN(50))<<(draws.IntN(4)*8))
		if next, more := l.Next(); more && next <= l.Now() {
			t.Fatalf("a timer due at %v is left at %v", next, l.Now())
		}
		meddle()
	}
	for range 500 {
		meddle()
	}
	l.RunUntil(1 << 62)
	if _, more := l.Next(); more || len(pending) > 0 || fired < 20000 {
		t.Errorf("%d fired, and %d are left", fired, len(pending))
	}
}

func TestFrozenProcessFiresLateAndKilledOneNever(t *testing.T) {
	l := New(0)
	p := l.NewProcess()
	var fired []time.Duration
	note := func() { fired = append(fired, l.Now()) }

	p.NewTimer(note).Set(10)
	withdrawn := p.NewTimer(note)
	withdrawn.Set(11)
	p.Freeze()
	l.RunUntil(50)
	withdrawn.Stop()
	p.Thaw()
	l.RunUntil(60)

	p.NewTimer(note).Set(70)
	p.Kill()
	p.NewTimer(note).Set(80)
	l.RunUntil(100)

	if want := []time.Duration{50, 80}; !slices.Equal(fired, want) {
		t.Errorf("fired at %v, want %v", fired, want)
	}
}

func TestCatchUpShowsTimersHowLateTheyAre(t *testing.T) {
	l := New(0)
	var saw time.Duration
	l.NewTimer(func() { saw = l.Now() }).Set(10)
	l.CatchUp(25)
	if saw != 25 {
		t.Errorf("the timer saw %v, want 25ns", saw)
	}
}
