package reports

import (
	"slices"

	"example.com/simrun/internal/i18n"
	"example.com/simrun/internal/metric"
	"example.com/simrun/internal/record"
	"example.com/simrun/reports/internal/format"
)

// clock is one of the recovery clocks, as reports show it.
type clock struct {
	name           metric.Name
	title, meaning string
	// fromEnd says that it starts when the fault ends, not when it begins.
	fromEnd bool
}

// clocksOf lists the clocks that a result can have.
func clocksOf(r *record.Result, lang i18n.Lang) []clock {
	all := []clock{
		{metric.AvoidS, lang.T("report.avoid"), lang.T("report.avoidMeans"), false},
		{metric.ClearS, lang.T("report.clear"), lang.T("report.clearMeans"), false},
		{metric.RouteDropS, lang.T("report.routeDrop"), lang.T("report.routeDropMeans"), false},
		{metric.RejoinS, lang.T("report.rejoin"), lang.T("report.rejoinMeans"), true},
		{metric.RebalanceS, lang.T("report.rebalance"), lang.T("report.rebalanceMeans"), true},
	}
	return slices.DeleteFunc(all, func(k clock) bool { return r.BrokerView && !k.fromEnd })
}

// applies reports whether the clock means anything for a fault. If not, its
// null is no bad news, and reports do not call it "never".
func (k clock) applies(result *record.Result, r *record.Recovery) bool {
	return k.name == metric.ClearS || harmsBroker(result, r) && (!k.fromEnd || r.EndS != nil)
}

func harmsBroker(result *record.Result, r *record.Recovery) bool {
	// A result need not list its brokers.
	return r.Kind != record.Join && (len(result.Brokers) == 0 ||
		slices.ContainsFunc(result.Brokers, func(b record.BrokerResult) bool { return b.Name == r.Target }))
}

func (k clock) start(r *record.Recovery) float64 {
	if k.fromEnd {
		return *r.EndS
	}
	return r.AtS
}

func (k clock) cell(result *record.Result, r *record.Recovery, lang i18n.Lang) string {
	switch value := k.name.Of(r); {
	case !k.applies(result, r):
		return "-"
	case value == nil:
		return lang.T("report.never")
	default:
		return format.Seconds(*value)
	}
}

func orNever(seconds *float64) float64 {
	if seconds == nil {
		return metric.Never
	}
	return *seconds
}

// incident is one producer's recovery from one fault.
type incident struct {
	producer *record.ProducerResult
	*record.Recovery
	// order is its place in the result.
	order int
}

// worstIncidents ranks incidents by how long sends suffered, and then by how
// long the broker stayed unused.
func worstIncidents(r *record.Result) []incident {
	var all []incident
	for i := range r.Producers {
		for j := range r.Producers[i].Recovery {
			all = append(all, incident{&r.Producers[i], &r.Producers[i].Recovery[j], len(all)})
		}
	}
	severity := func(in incident) []float64 {
		key := []float64{orNever(in.ClearS), 0, 0}
		if harmsBroker(r, in.Recovery) {
			key[1] = 1
			if in.EndS != nil {
				key[2] = orNever(in.RejoinS)
			}
		}
		return key
	}
	keys := make([][]float64, len(all))
	for i, in := range all {
		keys[i] = severity(in)
	}
	slices.SortStableFunc(all, func(a, b incident) int { return slices.Compare(keys[b.order], keys[a.order]) })
	return all
}
