package reports

import (
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"example.com/simrun/internal/record"
	"example.com/simrun/reports/internal/chart"
	"example.com/simrun/reports/internal/format"
)

// clocksPanel gives each clock a row, on which it runs from its start to its
// stop. Of several faults the worst is labelled, as that is what expect tests.
func (v view) clocksPanel() chart.Panel {
	p := chart.Panel{Title: v.lang.T("report.clocks"), X: v.timeAxis(false), Layers: []plot.Plotter{chart.Faults(v.Faults)}}
	var labels []string
	for row, k := range clocksOf(&v.Result, v.lang) {
		labels = append(labels, k.title)
		p.Layers = append(p.Layers, chart.Func(func(c draw.Canvas, axes *plot.Plot) { v.drawClock(c, axes, k, float64(row)) }))
	}
	p.Y, p.Height = chart.Categories(labels...).Down(), vg.Length(21*len(labels))
	if len(v.Faults) > 1 {
		p.Legend = []chart.Key{
			{Label: v.lang.T("report.worstFault"), Color: chart.Ink, Mark: chart.Stroke},
			{Label: v.lang.T("report.otherFaults"), Color: chart.Faint, Mark: chart.Stroke},
		}
	}
	return p
}

func (v view) drawClock(c draw.Canvas, axes *plot.Plot, k clock, row float64) {
	toX, toY := axes.Transforms(&c)
	y, worst := toY(row), -1
	run := func(i int, paint color.NRGBA) (from, to vg.Length) {
		r := &v.result.Recovery[i]
		from = toX(k.start(r))
		style := draw.LineStyle{Color: paint, Width: 2}
		if value := k.name.Of(r); value != nil {
			to = toX(k.start(r) + *value)
			chart.Disc(c, paint, vg.Point{X: to, Y: y}, 3.6)
		} else {
			to, style.Width, style.Dashes = c.Max.X, 1.4, []vg.Length{4, 3}
			c.FillPolygon(paint, []vg.Point{{X: to, Y: y}, {X: to - 7, Y: y + 3.6}, {X: to - 7, Y: y - 3.6}})
		}
		c.StrokeLine2(style, from, y, to, y)
		c.StrokeLine2(draw.LineStyle{Color: paint, Width: 1.2}, from, y-4.5, from, y+4.5)
		return from, to
	}
	for i := range v.result.Recovery {
		if r := &v.result.Recovery[i]; k.applies(&v.Result, r) {
			if len(v.Faults) <= 100 {
				run(i, chart.Faint)
			}
			if worst < 0 || orNever(k.name.Of(r)) > orNever(k.name.Of(&v.result.Recovery[worst])) {
				worst = i
			}
		}
	}
	if worst < 0 {
		chart.TickStyle.Draw(c, vg.Point{X: c.Min.X + 4, Y: y}, chart.Left, v.whyNoClock())
		return
	}
	r := &v.result.Recovery[worst]
	label, style := v.lang.T("report.notWithin"), chart.Style{Size: 10.5, Color: chart.Red, Bold: true}
	if value := k.name.Of(r); value != nil {
		label, style.Color = format.Seconds(*value), chart.Ink
	}
	if v.hasSeveralTargets() {
		label += "  (" + short(r.Target) + ")"
	}
	from, to := run(worst, style.Color)
	labelBeside(c, style, label, from, to, y)
}

// labelBeside writes after a line or else before it, and on it as a last resort.
func labelBeside(c draw.Canvas, style chart.Style, label string, from, to, y vg.Length) {
	const gap = 9
	width := style.Width(label)
	x := to + gap
	if x+width > c.Max.X {
		x = from - gap - width
	}
	if x < c.Min.X {
		x = (from + to - width) / 2
	}
	chart.Fill(c, chart.White, chart.Box(x-3, y-7, x+width+3, y+7))
	style.Draw(c, vg.Point{X: x, Y: y}, chart.Left, label)
}

func (v view) whyNoClock() string {
	for _, f := range v.Faults {
		if f.Broker >= 0 && f.Kind != record.Join {
			return v.lang.T("report.neverEnded")
		}
	}
	return v.lang.T("report.notApplicable")
}

func (v view) hasSeveralTargets() bool {
	for _, f := range v.Faults {
		if f.Target != v.Faults[0].Target {
			return true
		}
	}
	return false
}
