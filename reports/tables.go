package reports

import (
	"cmp"
	"maps"
	"slices"

	"example.com/simrun/internal/i18n"
	"example.com/simrun/internal/record"
	"example.com/simrun/reports/internal/format"
)

// producerTable has a row of the main figures for each producer.
func producerTable(r *record.Result, lang i18n.Lang) *format.Table {
	t := &format.Table{Labels: 1, Header: []string{
		lang.T("report.producer"), lang.T("report.sends"), lang.T("report.failed"), lang.T("report.slow"), lang.T("report.duplicates"),
		"p50", "p99", lang.T("report.max"), lang.T("report.hottest"),
	}}
	if r.BrokerView {
		t.Header = []string{lang.T("report.topic"), lang.T("report.messagesSeen"), lang.T("report.duplicates"), lang.T("report.hottest")}
	}
	for i := range r.Producers {
		p := &r.Producers[i]
		_, share := p.HottestQueue()
		row := []string{
			short(p.Name), format.Count(p.Sends), format.Count(p.Failed), format.Count(p.Slow), format.Count(p.Duplicates),
			format.Millis(p.LatencyMs.P50), format.Millis(p.LatencyMs.P99), format.Millis(p.LatencyMs.Max), format.Percent(share),
		}
		if r.BrokerView {
			row = []string{row[0], row[1], row[4], row[8]}
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

// detailTable has the figures that producerTable has no room for.
func detailTable(r *record.Result, lang i18n.Lang) *format.Table {
	t := &format.Table{Labels: 1, Header: []string{
		lang.T("report.producer"), lang.T("report.attempts"), lang.T("report.firstAttemptFailed"), lang.T("report.stored"),
		lang.T("report.failedButStored"), lang.T("report.lost"), lang.T("report.isolations"), lang.T("report.needless"), lang.T("report.blocked"),
	}}
	for _, p := range r.Producers {
		t.Rows = append(t.Rows, []string{
			short(p.Name), format.Count(p.Attempts), format.Count(p.FirstAttemptFailed), format.Count(p.Stored),
			format.Count(p.FailedButStored), format.Count(p.Lost), format.Count(p.Isolations), format.Count(p.NeedlessIsolations), format.Seconds(p.BlockedS),
		})
	}
	return t
}

// clockTable has the clocks of at most so many incidents, the worst, in the
// result's order. It returns nil if there was no fault, and a note if it left
// some out.
func clockTable(r *record.Result, most int, lang i18n.Lang) (t *format.Table, note string) {
	incidents := worstIncidents(r)
	if len(incidents) == 0 {
		return nil, ""
	}
	if len(incidents) > most {
		note, incidents = lang.T("report.worstShown", most, format.Count(int64(len(incidents)))), incidents[:most]
	}
	slices.SortFunc(incidents, func(a, b incident) int { return a.order - b.order })
	t = &format.Table{Labels: 1, Header: []string{lang.T("report.fault"), lang.T("report.from"), lang.T("report.to")}}
	clocks := clocksOf(r, lang)
	for _, k := range clocks {
		t.Header = append(t.Header, string(k.name))
	}
	for _, in := range incidents {
		row := []string{in.Kind + " " + short(in.Target), format.Seconds(in.AtS), "-"}
		if in.EndS != nil {
			row[2] = format.Seconds(*in.EndS)
		}
		for _, k := range clocks {
			row = append(row, k.cell(r, in.Recovery, lang))
		}
		if len(r.Producers) > 1 {
			row = slices.Insert(row, 0, short(in.producer.Name))
		}
		t.Rows = append(t.Rows, row)
	}
	if len(r.Producers) > 1 {
		t.Labels, t.Header = 2, slices.Insert(t.Header, 0, producerTable(r, lang).Header[0])
	}
	return t, note
}

// failureTable counts the exceptions of all producers, commonest first. It
// returns nil if there were none.
func failureTable(r *record.Result, lang i18n.Lang) *format.Table {
	counts := map[string]int64{}
	for _, p := range r.Producers {
		causes := p.Causes
		if causes == nil {
			causes = p.Failures
		}
		for cause, n := range causes {
			counts[cause] += n
		}
	}
	if len(counts) == 0 {
		return nil
	}
	t := &format.Table{Labels: 1, Header: []string{lang.T("report.exception"), lang.T("report.sends")}}
	commonest := func(a, b string) int { return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b)) }
	for _, cause := range slices.SortedFunc(maps.Keys(counts), commonest) {
		t.Rows = append(t.Rows, []string{cause, format.Count(counts[cause])})
	}
	return t
}

// expectTable returns nil if nothing was expected.
func expectTable(r *record.Result, lang i18n.Lang) *format.Table {
	if len(r.Expect) == 0 {
		return nil
	}
	t := &format.Table{Labels: 2, Header: []string{lang.T("report.expect"), "", lang.T("report.actual")}}
	for _, check := range r.Expect {
		outcome := lang.T("report.missed")
		if check.Met {
			outcome = lang.T("report.met")
		}
		t.Rows = append(t.Rows, []string{check.Line, outcome, check.Actual})
	}
	return t
}

func brokerTable(r *record.Result, lang i18n.Lang) *format.Table {
	t := &format.Table{Labels: 1, Header: []string{"Broker", lang.T("report.stored"), lang.T("report.peakLoad")}}
	for _, b := range r.Brokers {
		t.Rows = append(t.Rows, []string{b.Name, format.Count(b.Stored), format.Count(b.PeakLoad)})
	}
	return t
}
