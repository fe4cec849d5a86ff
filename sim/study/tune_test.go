package study

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/simrun/internal/exit"
	"example.com/simrun/internal/finding"
	"example.com/simrun/internal/metric"
	"example.com/simrun/scenarios"
)

// quick is the smallest search that Tune makes.
var quick = TuneOptions{Options: Options{Seeds: 5}, Budget: 1}

func tune(t testing.TB, sources []*scenarios.Source, o TuneOptions) *finding.Tuning {
	t.Helper()
	found, err := Tune(t.Context(), sources, o)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

// pairs returns an entry's set as a script would pass it on: from the JSON.
func pairs(e *finding.Entry) []string {
	var all []string
	for _, p := range e.Set {
		all = append(all, p.Key+"="+string(p.JSON))
	}
	return all
}

// rerun runs a scenario with overrides and nothing varied.
func rerun(t testing.TB, text string, seeds int, overrides ...string) *finding.Variant {
	t.Helper()
	return compare(t, source(t, text, overrides...), seeds, "version=1").Variants[0]
}

// This also shows that a run reused from another table is the very same run.
func TestEachEntrysSetReproducesIt(t *testing.T) {
	o := quick
	o.Wide, o.Applied = true, []string{"client=5.2.0", "cluster.brokers.b.latency={p50: 20ms, p99: 700ms}"}
	found := tune(t, source(t, frozen, o.Applied...), o)
	if !found.Changed || len(found.Frontier) < 2 {
		t.Errorf("changed is %v, with %d on the frontier", found.Changed, len(found.Frontier))
	}
	for _, e := range append(found.Frontier, found.Baseline, found.Recommended, found.Defaults, found.Off) {
		again := rerun(t, frozen, e.Seeds, append(pairs(e), fmt.Sprint("seed=", e.Seed))...)
		if diff := cmp.Diff(e.Metrics, again.Metrics); diff != "" {
			t.Errorf("%s: %s", e.Set, diff)
		}
	}
	for i, e := range found.Frontier[1:] {
		if before := found.Frontier[i]; e.ChargedRejoinS <= before.ChargedRejoinS || e.FailedSends >= before.FailedSends {
			t.Errorf("%+v and %+v are no trade-off", before.Position, e.Position)
		}
	}
}

func TestTuneIsTheSameForAnyWorkerCount(t *testing.T) {
	o := quick
	o.Workers = 1
	one := asJSON(t, tune(t, source(t, frozen), o))
	if o.Workers = 5; asJSON(t, tune(t, source(t, frozen), o)) != one {
		t.Error("five workers give another result than one")
	}
}

func TestDefaultsStayWhenNothingBeatsThem(t *testing.T) {
	o := quick
	o.GivenOnly = true
	found := tune(t, source(t, frozen, "faults=[]", "sendLatencyFaultEnable=true"), o)
	if found.Changed || found.Recommended != found.Baseline || found.Baseline != found.Defaults || found.NoTable != "" {
		t.Errorf("recommended %s, with obstacle %q", found.Recommended.Set, found.NoTable)
	}
}

func TestExpectLinesAreConstraints(t *testing.T) {
	// Left alone, tune would isolate for the whole freeze and longer.
	found := tune(t, source(t, frozen, "client=5.2.0", "sendLatencyFaultEnable=true", "faults.0.for=35s", "expect=[rejoinS <= 3]"), quick)
	if found.Baseline.Misses() != 1 || found.Recommended.Misses() != 0 {
		t.Errorf("baseline %+v, recommended %+v", found.Baseline.Expect, found.Recommended.Expect)
	}
}

func TestWeightsMoveThePick(t *testing.T) {
	o := quick
	usual := tune(t, source(t, frozen), o).Recommended
	o.Weights = []string{"rejoin=30"}
	hasty := tune(t, source(t, frozen), o).Recommended
	if hasty.ChargedRejoinS >= usual.ChargedRejoinS || hasty.FailedSends <= usual.FailedSends {
		t.Errorf("usual %+v, hasty %+v", usual.Position, hasty.Position)
	}
}

func TestSaysWhenNoTableCanHelp(t *testing.T) {
	busy := "faults.0={at: 10s, for: 30s, kind: error, code: SYSTEM_BUSY, ratio: 0.2, target: [a, b]}"
	for _, c := range []struct {
		overrides []string
		want      finding.Obstacle
		remedy    string
	}{
		{[]string{"client=go-2.1.2"}, finding.NoFaultTable, "client=5.3.3"},
		{[]string{"keys=16"}, finding.KeyedSends, ""},
		{[]string{"cluster.brokers=[{name: a}]"}, finding.OneBroker, ""},
		{[]string{busy}, finding.NoneFound, "retryResponseCodes="},
		{nil, finding.NoneFound, "client=5.3.3 sendMsgMaxTimeoutPerRequest="},
	} {
		found := tune(t, source(t, frozen, c.overrides...), quick)
		named := slices.ContainsFunc(found.Remedies, func(r finding.Remedy) bool { return strings.HasPrefix(r.Set.String(), c.remedy) })
		if found.NoTable != c.want || c.remedy != "" && !named || c.want != finding.NoneFound && found.Changed {
			t.Errorf("%s: obstacle %q, changed %v, remedies %v", c.overrides, found.NoTable, found.Changed, found.Remedies)
		}
	}
}

func TestTheWideSearchFindsTheCap(t *testing.T) {
	o := quick
	o.Wide = true
	found := tune(t, source(t, frozen, "client=5.3.3"), o)
	if failed := found.Recommended.Metrics.Of(metric.Failed).Value(); failed != 0 || !strings.Contains(found.Configuration[0].Java, "setSendMsgMaxTimeoutPerRequest") {
		t.Errorf("%v sends fail with\n%s", failed, found.Configuration[0].Java)
	}
}

func TestRowsThatMatterAndRowsOutOfReach(t *testing.T) {
	rows := tune(t, source(t, frozen, "client=5.2.0"), quick).Rows
	errorRow, last := rows[len(rows)-2], rows[len(rows)-1]
	if errorRow.LatencyMax != 5000 || errorRow.Errors == 0 || !errorRow.Reachable || last.Reachable || last.Errors+last.Replies > 0 {
		t.Errorf("got %+v", rows)
	}
}

func TestOneProducerOfSeveral(t *testing.T) {
	o := quick
	o.Producer = "new"
	both := "producers=[{name: old, client: 4.9.8, threads: 1, load: {pause: 1s}}, {name: new, client: 5.2.0, threads: 2, load: {pause: 1s}}]"
	found := tune(t, source(t, frozen, both), o)
	if len(found.Configuration) != 1 || found.Configuration[0].Client != "5.2.0" {
		t.Errorf("configuration %+v", found.Configuration)
	}
	if delta := found.Recommended.Delta; delta["new.failed"].Direction != finding.Lower || delta["old.failed"].Clear() {
		t.Errorf("%s changes %s", found.Recommended.Set, asJSON(t, []finding.Estimate{delta["new.failed"], delta["old.failed"]}))
	}
}

func TestAnInterruptedSearchRecommendsNothingUntested(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	o := quick
	o.Workers = 1
	o.Progress = func(fraction float64) {
		if fraction > 0.15 {
			cancel()
		}
	}
	found, err := Tune(ctx, source(t, frozen), o)
	if !errors.Is(err, context.Canceled) || !found.Interrupted || found.Changed || found.Search.Candidates == 0 {
		t.Fatalf("error %v, found %s", err, asJSON(t, found.Search))
	}
	if found.Rejected.Seed != found.Search.Seed {
		t.Errorf("the favourite is reported from seed %d, on which it never ran", found.Rejected.Seed)
	}
}

func TestALargeFleetIsSearchedSmallAndReportedWhole(t *testing.T) {
	tuner, err := newTuner(source(t, frozen, "instances=200", "load={rate: 20000}"), TuneOptions{})
	if err != nil {
		t.Fatal(err)
	}
	days, _ := tuner.baseline.scenarios() // newTuner has checked them
	p, small := tuner.plan, shrink(days[0], tuner.plan.search.scale).Producers[0]
	if small.Instances > 10 || small.Rate != 100*float64(small.Instances) || p.budget > 2*DefaultBudget || p.final.scale != 1 || p.report.scale != 1 {
		t.Errorf("%d instances at %v a second, in the plan %+v", small.Instances, small.Rate, p)
	}
}

func TestTuneRefusesBadInput(t *testing.T) {
	for want, o := range map[string]TuneOptions{
		"the names are failed, slow": {Weights: []string{"speed=1"}},
		"from 0 to 1000":             {Weights: []string{"failed=NaN"}},
		`are ["orders"]`:             {Producer: "payments"},
		"at least 2":                 {Options: Options{Seeds: 1}},
		"too large":                  {Budget: 1e12},
	} {
		_, err := Tune(t.Context(), source(t, frozen), o)
		if err == nil || exit.Code(err) != exit.BadInputCode || !strings.Contains(err.Error(), want) {
			t.Errorf("want a refusal with %q, got %v", want, err)
		}
	}
}
