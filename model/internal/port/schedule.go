package port

import "time"

// Schedule is the times at which a server's fixed-rate task runs. A task that
// mostly has nothing to do sets its timer only for the runs that matter.
type Schedule struct {
	First, Period time.Duration
}

// Next returns the first run at or after t.
func (s Schedule) Next(t time.Duration) time.Duration {
	if t <= s.First {
		return s.First
	}
	return s.First + (t-s.First+s.Period-1)/s.Period*s.Period
}
