package reports

import (
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"example.com/simrun/reports/internal/chart"
)

// recoveryFigure shows where the traffic went, what failed, and the clocks.
func (v view) recoveryFigure() *chart.Figure {
	f := v.figure(v.lang.T("report.recoveryTitle"))
	if len(v.Faults) == 0 {
		f.Title = v.lang.T("report.trafficTitle")
	}
	f.Panels = []chart.Panel{v.trafficPanel()}
	if !v.Result.BrokerView {
		f.Panels = append(f.Panels, v.troublePanel())
	}
	if len(v.Faults) > 0 {
		f.Panels = append(f.Panels, v.clocksPanel())
	}
	f.Panels[len(f.Panels)-1].X = v.timeAxis(true)
	return f
}

func (v view) trafficPanel() chart.Panel {
	p := chart.Panel{
		Title: v.lang.T("report.traffic"), Height: 190,
		X: v.timeAxis(false), Y: chart.Axis{Label: v.lang.T("report.sendsPerSecond")},
		Layers: []plot.Plotter{chart.Faults(v.Faults)},
	}
	xs, standouts := v.middles(), v.standouts()
	others := slices.DeleteFunc(v.brokersInUse(), func(b int) bool { return slices.Contains(standouts, b) })
	if len(others) > 0 {
		low, mean, high := v.spread(others)
		p.Layers = append(p.Layers,
			chart.Band{X: xs, Low: low, High: high, Color: chart.Fade(chart.Faint, 0.5)},
			chart.Line{X: xs, Y: mean, Color: chart.Muted, Width: 1.3})
	}
	for i, b := range standouts {
		// Healthy brokers' lines coincide. Each is thinner than the one under
		// it, so that all show.
		width := 2.5 - 1.3*vg.Length(i)/vg.Length(max(len(standouts)-1, 1))
		if v.Buckets > 300 || len(others) > 0 {
			width *= 0.65
		}
		p.Layers = append(p.Layers, chart.Line{X: xs, Y: v.PerSecond(v.series.Brokers[b].OK), Color: chart.Color(i), Width: width})
		p.Legend = append(p.Legend, chart.Key{Label: v.Plan.Brokers[b].Name, Color: chart.Color(i), Mark: chart.Stroke})
	}
	if len(others) > 0 {
		label := v.lang.T("report.otherBrokers", len(others))
		if len(standouts) == 0 {
			label = v.lang.T("report.allBrokers", len(others))
		}
		p.Legend = append(p.Legend, chart.Key{Label: label, Color: chart.Muted, Mark: chart.Stroke})
	}
	p.Legend = append(p.Legend, chart.FaultKey(v.lang, v.Faults)...)
	return p
}

// spread sums up the traffic of brokers that are too many to draw one by one.
func (v view) spread(brokers []int) (low, mean, high []float64) {
	low, mean, high = slices.Repeat([]float64{math.Inf(1)}, v.Buckets), make([]float64, v.Buckets), make([]float64, v.Buckets)
	for _, b := range brokers {
		for i, rate := range v.PerSecond(v.series.Brokers[b].OK) {
			low[i], high[i] = min(low[i], rate), max(high[i], rate)
			mean[i] += rate / float64(len(brokers))
		}
	}
	return low, mean, high
}

func (v view) troublePanel() chart.Panel {
	p := chart.Panel{
		Title: v.lang.T("report.trouble"), Height: 90,
		X: v.timeAxis(false), Y: chart.Axis{Label: v.lang.T("report.sendsPerSecond")},
		Legend: []chart.Key{
			{Label: v.lang.T("report.failedKey"), Color: chart.Red},
			{Label: v.lang.T("report.slowKey", slowAfter(&v.Result)), Color: chart.Ink, Mark: chart.Stroke},
		},
	}
	var bars chart.Rects
	for i, rate := range v.PerSecond(v.series.Failed) {
		if b := v.Bucket(i); rate > 0 {
			bars = append(bars, chart.Rect{X0: b.From.Seconds(), X1: b.To.Seconds(), Y1: rate, Color: chart.Red})
		}
	}
	p.Layers = []plot.Plotter{chart.Faults(v.Faults), bars, v.outline(v.PerSecond(v.series.Slow))}
	if len(bars) == 0 && slices.Max(v.series.Slow) == 0 {
		p.Height, p.Y, p.Legend = 36, chart.Categories(), nil
		p.Layers = []plot.Plotter{chart.Faults(v.Faults), note(v.lang.T("report.noTrouble"))}
	}
	return p
}

// outline draws rates as the edge of bars, and nothing where they are 0.
func (v view) outline(rates []float64) chart.Line {
	line := chart.Line{Color: chart.Ink, Width: 0.9}
	for i, rate := range rates {
		from, to := v.Bucket(i).From.Seconds(), v.Bucket(i).To.Seconds()
		if rate == 0 {
			continue
		}
		if i == 0 || rates[i-1] == 0 {
			line.X, line.Y = append(line.X, from, from), append(line.Y, math.NaN(), 0)
		}
		line.X, line.Y = append(line.X, from, to), append(line.Y, rate, rate)
		if i+1 < len(rates) && rates[i+1] == 0 {
			line.X, line.Y = append(line.X, to), append(line.Y, 0)
		}
	}
	return line
}

// note stands in a panel that has nothing to draw.
func note(text string) chart.Func {
	return func(c draw.Canvas, _ *plot.Plot) { chart.TickStyle.Draw(c, c.Center(), chart.Center, text) }
}
