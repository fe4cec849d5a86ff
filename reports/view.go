package reports

import (
	"slices"
	"strings"

	"example.com/simrun/internal/i18n"
	"example.com/simrun/internal/record"
	"example.com/simrun/reports/internal/chart"
	"example.com/simrun/reports/internal/format"
)

// view is what a figure draws from: a record, and usually one producer in it.
type view struct {
	*record.Record
	lang   i18n.Lang
	plan   record.ProducerPlan
	result *record.ProducerResult
	series *record.ProducerSeries
}

func newView(r *record.Record, producer int, lang i18n.Lang) view {
	v := view{Record: r, lang: lang}
	if producer >= 0 {
		v.plan, v.result, v.series = r.Plan.Producers[producer], &r.Result.Producers[producer], &r.Producers[producer]
	}
	return v
}

// figure starts a figure that says whose it is, since it may travel alone.
func (v view) figure(title string) *chart.Figure {
	about := []string{short(v.Plan.Scenario)}
	if v.result != nil {
		about = append(about, describeProducer(v.plan, v.Result.BrokerView, v.lang))
	}
	about = append(about, v.lang.T("report.seed", v.Plan.Seed))
	return &chart.Figure{Title: title, Subtitle: strings.Join(about, "  ·  ")}
}

func describeProducer(p record.ProducerPlan, brokerView bool, lang i18n.Lang) string {
	if brokerView {
		return lang.T("report.topicSeen", short(p.Name))
	}
	state := lang.T("report.off")
	if p.FaultEnable {
		state = lang.T("report.on")
	}
	text := lang.T("report.producerIs", short(p.Name), p.Client, p.Mode, state)
	if p.Instances > 1 {
		text += lang.T("report.instances", format.Count(int64(p.Instances)))
	}
	return text
}

// short keeps a name from crowding out the words around it.
func short(name string) string { return format.Shorten(format.Plain(name), 36, format.Columns) }

// timeAxis is shared by a figure's panels, of which only the last names it.
func (v view) timeAxis(named bool) chart.Axis {
	axis := chart.TimeAxis("", v.Plan.Duration.Seconds())
	if named {
		axis.Label = v.lang.T("report.time")
	}
	return axis
}

// middles returns the middle of each bucket, in seconds.
func (v view) middles() []float64 {
	xs := make([]float64, v.Buckets)
	for i := range xs {
		b := v.Bucket(i)
		xs[i] = (b.From + b.To).Seconds() / 2
	}
	return xs
}

// brokersInUse lists the brokers that have queues for this producer.
func (v view) brokersInUse() []int {
	var brokers []int
	for i, b := range v.series.Brokers {
		if len(b.Queues) > 0 {
			brokers = append(brokers, i)
		}
	}
	return brokers
}

func (v view) isTarget(broker int) bool {
	return slices.ContainsFunc(v.Faults, func(f record.Fault) bool { return f.Broker == broker })
}

// standouts returns the brokers that get a colour and a name of their own, in
// order of colour: all if there are few, and otherwise the first few targets.
func (v view) standouts() []int {
	brokers := v.brokersInUse()
	if len(brokers) <= chart.Colors {
		return brokers
	}
	brokers = slices.DeleteFunc(brokers, func(b int) bool { return !v.isTarget(b) })
	return brokers[:min(len(brokers), chart.Colors)]
}

// rowsHeight gives rows their natural height, until there are too many.
func rowsHeight(rows int, each, least, most float64) float64 {
	return min(max(float64(rows)*each, least), most)
}
