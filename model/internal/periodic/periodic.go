// Package periodic says when a fixed-rate task runs. A task that mostly has
// nothing to do sets its timer only for the runs that matter.
package periodic

import "time"

// Runs is the times First, First+Period, and so on.
type Runs struct {
	First, Period time.Duration
}

// Next returns the first run at or after t.
func (r Runs) Next(t time.Duration) time.Duration {
	if t <= r.First {
		return r.First
	}
	return r.First + (t-r.First+r.Period-1)/r.Period*r.Period
}
