package fiber

import (
	"time"

	"example.com/simrun/model/host"
)

// Chore is a task that repeats at a fixed rate.
type Chore struct {
	Next, Period time.Duration
	Run          func(*Fiber)
}

// Schedule is a scheduled executor with one thread: a chore that blocks delays
// the others, and runs that were missed are made up.
type Schedule struct {
	runner  *Runner
	chores  []Chore
	timer   host.Timer
	stopped bool
}

// NewSchedule starts the chores.
func NewSchedule(r *Runner, chores ...Chore) *Schedule {
	s := &Schedule{runner: r, chores: chores}
	s.timer = r.clock.NewTimer(func() { r.Go(s) })
	s.timer.Set(s.earliest().Next)
	return s
}

// Run does the chore that is due, and waits for the next.
func (s *Schedule) Run(f *Fiber) {
	chore := s.earliest()
	chore.Next += chore.Period
	chore.Run(f)
	if !s.stopped {
		s.timer.Set(s.earliest().Next)
	}
}

// Stop lets a running chore finish, and starts no other.
func (s *Schedule) Stop() {
	s.stopped = true
	s.timer.Stop()
}

func (s *Schedule) earliest() *Chore {
	first := &s.chores[0]
	for i := range s.chores {
		if s.chores[i].Next < first.Next {
			first = &s.chores[i]
		}
	}
	return first
}
