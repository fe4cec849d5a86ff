package reports

import (
	"math"
	"slices"
	"strings"
	"time"

	"example.com/simrun/internal/i18n"
	"example.com/simrun/internal/metric"
	"example.com/simrun/internal/record"
	"example.com/simrun/reports/internal/format"
	"example.com/simrun/reports/internal/page"
)

// verdict says in plain words what a run came to: first what the callers saw,
// then the story of the worst fault, then what it did to the messages.
func verdict(r *record.Result, lang i18n.Lang) (paragraphs []string, tone page.Tone) {
	headline, tone := headline(r, lang)
	met := func(check record.Check) bool { return check.Met }
	if missed := slices.DeleteFunc(slices.Clone(r.Expect), met); len(missed) > 0 {
		headline, tone = append(headline, lang.T("verdict.missed", len(missed), len(r.Expect))), page.Bad
	}
	for _, sentences := range [][]string{headline, story(r, lang), sideEffects(r, lang)} {
		if len(sentences) > 0 {
			paragraphs = append(paragraphs, strings.Join(sentences, lang.T("verdict.space")))
		}
	}
	return paragraphs, tone
}

func total(r *record.Result, name metric.Name) int64 {
	value, _ := metric.Value(r, "", name)
	return int64(value)
}

func slowAfter(r *record.Result) string {
	if r.SlowAfterMs == 0 {
		return format.Duration(time.Second)
	}
	return format.Duration(time.Duration(r.SlowAfterMs * float64(time.Millisecond)))
}

func headline(r *record.Result, lang i18n.Lang) ([]string, page.Tone) {
	sends, failed, slow, lost := total(r, metric.Sends), total(r, metric.Failed), total(r, metric.Slow), total(r, metric.Lost)
	all, share := format.Count(sends), format.Percent(float64(failed)/float64(max(sends, 1)))
	var text string
	tone := page.Warn
	switch {
	case r.BrokerView:
		text, tone = lang.T("verdict.seen", all, format.Count(total(r, metric.Duplicates))), ""
	case sends == 0:
		text = lang.T("verdict.noSends")
	case failed > 0 && slow > 0:
		text, tone = lang.T("verdict.failedAndSlow", format.Count(failed), all, share, format.Count(slow), slowAfter(r)), page.Bad
	case failed > 0:
		text, tone = lang.T("verdict.failed", format.Count(failed), all, share), page.Bad
	case slow > 0:
		text = lang.T("verdict.slow", format.Count(slow), all, slowAfter(r))
	case lost > 0:
		return []string{lang.T("verdict.onlyLost", format.Count(lost), all)}, page.Bad
	default:
		text, tone = lang.T("verdict.clean", all), page.Good
	}
	if lost > 0 {
		return []string{text, lang.T("verdict.lost", format.Count(lost))}, page.Bad
	}
	return []string{text}, tone
}

func story(r *record.Result, lang i18n.Lang) []string {
	incidents := worstIncidents(r)
	if len(incidents) == 0 {
		return nil
	}
	in := incidents[0]
	var told []string
	if n := len(in.producer.Recovery); n > 1 {
		told = append(told, lang.T("verdict.worstOf", n))
	}
	what := happened(in.Kind, short(in.Target), lang)
	switch {
	case in.EndS != nil:
		told = append(told, lang.T("verdict.faultFor", what, format.Seconds(in.AtS), format.Seconds(*in.EndS-in.AtS)))
	case in.Kind == record.Join || in.Kind == "switchMaster":
		told = append(told, lang.T("verdict.faultAt", what, format.Seconds(in.AtS)))
	default:
		told = append(told, lang.T("verdict.faultForever", what, format.Seconds(in.AtS)))
	}
	if len(r.Producers) > 1 {
		told = append(told, lang.T("verdict.worstProducer", short(in.producer.Name)))
	}
	if !r.BrokerView {
		told = append(told, reaction(r, in, lang)...)
	}
	if in.EndS != nil && harmsBroker(r, in.Recovery) {
		told = append(told, comeback(in, lang))
	}
	if overlapped(in) {
		told = append(told, lang.T("verdict.overlap"))
	}
	return told
}

// overlapped reports whether a fault that began at another time may be behind
// the sends that an incident's ClearS counts.
func overlapped(in incident) bool {
	return orNever(in.ClearS) > 0 && slices.ContainsFunc(in.producer.Recovery, func(other record.Recovery) bool {
		return other.AtS != in.AtS && other.Kind != record.Join && other.AtS < orNever(in.EndS) && in.AtS < orNever(other.EndS)
	})
}

func happened(kind, target string, lang i18n.Lang) string {
	if text, known := lang.Area("happened")[kind]; known {
		return strings.Replace(text, "%s", target, 1)
	}
	return lang.T("verdict.otherFault", target, format.Plain(kind))
}

func reaction(r *record.Result, in incident, lang i18n.Lang) (told []string) {
	switch {
	case !harmsBroker(r, in.Recovery):
	case in.AvoidS == nil:
		told = append(told, lang.T("verdict.notAvoided"))
	case *in.AvoidS == 0:
		told = append(told, lang.T("verdict.avoidedAtOnce"))
	case in.RouteDropS != nil && *in.RouteDropS == *in.AvoidS:
		told = append(told, lang.T("verdict.dropped", format.Seconds(*in.AvoidS)))
	default:
		told = append(told, lang.T("verdict.isolated", format.Seconds(*in.AvoidS)))
	}
	switch {
	case in.ClearS == nil:
		told = append(told, lang.T("verdict.notCleared"))
	case *in.ClearS > 0:
		told = append(told, lang.T("verdict.cleared", format.Seconds(*in.ClearS)))
	}
	return told
}

func comeback(in incident, lang i18n.Lang) string {
	switch {
	case in.RejoinS == nil:
		return lang.T("verdict.notRejoined")
	case in.RebalanceS == nil:
		return lang.T("verdict.notRebalanced", format.Seconds(*in.RejoinS))
	case *in.RebalanceS <= *in.RejoinS:
		return lang.T("verdict.rejoined", format.Seconds(*in.RejoinS))
	}
	return lang.T("verdict.rebalanced", format.Seconds(*in.RejoinS), format.Seconds(*in.RebalanceS))
}

func sideEffects(r *record.Result, lang i18n.Lang) (told []string) {
	if r.BrokerView {
		return append(skew(r, lang), lang.T("verdict.brokerView"))
	}
	if n := total(r, metric.FailedButStored); n > 0 {
		told = append(told, lang.T("verdict.failedButStored", format.Count(n)))
	}
	if n := total(r, metric.Duplicates); n > 0 {
		told = append(told, lang.T("verdict.duplicates", times(n, lang)))
	}
	if n := total(r, metric.RepeatedCallbacks); n > 0 {
		told = append(told, lang.T("verdict.callbacks", times(n, lang)))
	}
	if n := total(r, metric.NeedlessIsolations); n > 0 {
		told = append(told, lang.T("verdict.needless", times(n, lang)))
	}
	return append(told, skew(r, lang)...)
}

func times(n int64, lang i18n.Lang) string {
	if n == 1 {
		return lang.T("verdict.once")
	}
	return lang.T("verdict.times", format.Count(n))
}

// skew names the hottest queue if it took half as much again as an even spread
// would give it, and more than chance explains.
func skew(r *record.Result, lang i18n.Lang) (told []string) {
	worst := 1.5
	for i := range r.Producers {
		p := &r.Producers[i]
		name, share := p.HottestQueue()
		even := float64(p.OK) / float64(max(len(p.Queues), 1))
		if most := float64(p.Queues[name]); most >= worst*even && most > even+4*math.Sqrt(even)+4 {
			worst = most / even
			told = []string{lang.T("verdict.skew", short(name), format.Percent(share), format.Percent(1/float64(len(p.Queues))))}
			if len(r.Producers) > 1 {
				told[0] = lang.T("verdict.forProducer", short(p.Name), told[0])
			}
		}
	}
	return told
}
