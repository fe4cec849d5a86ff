package metric

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/simrun/internal/exit"
	"example.com/simrun/internal/record"
)

// Expectation is one expect line.
type Expectation struct {
	Line string
	// Producer is empty for all producers.
	Producer string
	Metric   Name
	// Op is <, <=, ==, !=, >= or >.
	Op string
	// Limit is in the metric's unit or, if Percent is set, in percent: of sends
	// for a count, and of successful sends for a share.
	Limit   float64
	Percent bool
}

// Value returns the figure that the line tests, in the terms of its Limit. The
// second result is as for the function Value.
func (e Expectation) Value(r *record.Result) (value float64, measured bool) {
	value, measured = Value(r, e.Producer, e.Metric)
	if !e.Percent {
		return value, measured
	}
	whole := 1.0
	if e.Metric.Kind() == Count {
		whole, _ = Value(r, e.Producer, Sends)
	}
	if whole == 0 {
		return 0, measured
	}
	// Rounding lets 7 in 100 be exactly 7%.
	return math.Round(value/whole*1e14) / 1e12, measured
}

// Holds reports whether a figure from Value, or a mean of them, meets the line.
func (e Expectation) Holds(value float64) bool {
	switch e.Op {
	case "<":
		return value < e.Limit
	case "<=":
		return value <= e.Limit
	case ">":
		return value > e.Limit
	case ">=":
		return value >= e.Limit
	case "!=":
		return value != e.Limit
	default:
		return value == e.Limit
	}
}

// Format writes a figure from Value with its unit, and Never as "null".
func (e Expectation) Format(value float64) string {
	if value == Never {
		return "null"
	}
	text := strconv.FormatFloat(value, 'f', -1, 64)
	// Few digits read best, unless they would seem to contradict the verdict.
	if short := math.Round(value*1e3) / 1e3; e.Holds(short) == e.Holds(value) && (short != 0 || value == 0) {
		text = strconv.FormatFloat(short, 'f', -1, 64)
	}
	if e.Percent {
		return text + "%"
	}
	return text + map[Kind]string{Seconds: " s", Clock: " s", Millis: " ms", Rate: "/s"}[e.Metric.Kind()]
}

// Check tests the line against a result. A clock in a run without faults is
// tested as 0, since no recovery was owed.
func (e Expectation) Check(r *record.Result) record.Check {
	value, measured := e.Value(r)
	check := record.Check{Line: e.Line, Met: e.Holds(value), Actual: e.Format(value)}
	switch {
	case !measured:
		check.Actual = "no fault"
	case value == Never:
		check.Actual += e.whereNull(r)
	default:
		check.Value = &value
	}
	return check
}

// whereNull names the first fault for which the line's clock did not stop.
func (e Expectation) whereNull(r *record.Result) string {
	for _, p := range r.Producers {
		for i := range p.Recovery {
			if f := &p.Recovery[i]; (e.Producer == "" || e.Producer == p.Name) && e.Metric.Of(f) == nil {
				return fmt.Sprintf(" for %s %s at %g s", f.Kind, f.Target, f.AtS)
			}
		}
	}
	return ""
}

// CheckAll tests each line against a result.
func CheckAll(r *record.Result, lines []string) ([]record.Check, error) {
	var checks []record.Check
	for _, line := range lines {
		e, err := Parse(line)
		if err != nil {
			return nil, fmt.Errorf("expect %q: %w", line, err)
		}
		if e.Producer != "" && !slices.ContainsFunc(r.Producers, func(p producer) bool { return p.Name == e.Producer }) {
			return nil, fmt.Errorf("expect %q: there is no producer %q", line, e.Producer)
		}
		checks = append(checks, e.Check(r))
	}
	return checks, nil
}

// Missed returns an error that names the checks that were not met, or nil.
func Missed(checks []record.Check) error {
	var missed []string
	for _, check := range checks {
		if !check.Met {
			missed = append(missed, strconv.Quote(check.Line+": "+check.Actual))
		}
	}
	if missed == nil {
		return nil
	}
	// Quoting leaves the operators as they are, and disarms control characters.
	return exit.Missed(fmt.Errorf("expect missed: %s", strings.Join(missed, ", ")))
}
