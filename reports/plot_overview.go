package reports

import (
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"example.com/simrun/reports/internal/chart"
	"example.com/simrun/reports/internal/format"
)

// overviewFigure sets the producers side by side: how many sends failed or were
// slow, and when.
func (v view) overviewFigure() *chart.Figure {
	var names []string
	var totals, failing, lagging chart.Rects
	most := 1.0
	for i, p := range v.Result.Producers {
		row, s := float64(i), &v.Producers[i]
		names = append(names, p.Name)
		most = max(most, float64(p.Failed), float64(p.Slow))
		totals = append(totals,
			chart.Rect{X1: float64(p.Failed), Y0: row - 0.38, Y1: row + 0.1, Color: chart.Red},
			chart.Rect{X1: float64(p.Slow), Y0: row + 0.14, Y1: row + 0.38, Color: chart.Muted})
		for j := range v.Buckets {
			from, to, sends := v.Bucket(j).From.Seconds(), v.Bucket(j).To.Seconds(), math.Max(float64(s.OK[j]+s.Failed[j]), 1)
			lagging = append(lagging, chart.Rect{X0: from, X1: to, Y0: row + 0.42, Y1: row + 0.42 - 0.84*float64(s.Slow[j])/sends, Color: chart.Muted})
			failing = append(failing, chart.Rect{X0: from, X1: to, Y0: row + 0.42, Y1: row + 0.42 - 0.84*float64(s.Failed[j])/sends, Color: chart.Red})
		}
	}
	height, rows := vg.Length(rowsHeight(len(names), 26, 60, max(340, min(12*float64(len(names)), 780)))), chart.Categories(names...).Down()
	labels := chart.Func(func(c draw.Canvas, axes *plot.Plot) {
		toX, toY := axes.Transforms(&c)
		for i, p := range v.Result.Producers {
			if height/vg.Length(len(names)) >= chart.LabelStyle.Size {
				at := vg.Point{X: toX(float64(max(p.Failed, p.Slow))) + 6, Y: toY(float64(i))}
				chart.LabelStyle.Draw(c, at, chart.Left, v.lang.T("report.failedSlow", format.Count(p.Failed), format.Count(p.Slow)))
			}
		}
	})
	f := v.figure(v.lang.T("report.overviewTitle"))
	f.Legend = append([]chart.Key{
		{Label: v.lang.T("report.failedKey"), Color: chart.Red},
		{Label: v.lang.T("report.slowKey", slowAfter(&v.Result)), Color: chart.Muted},
	}, chart.FaultKey(v.lang, v.Faults)...)
	f.Panels = []chart.Panel{
		{Title: v.lang.T("report.overviewTotals"), Height: height, X: chart.Axis{Label: v.lang.T("report.sends"), Max: most * 1.35}, Y: rows, Layers: []plot.Plotter{totals, labels}},
		{Title: v.lang.T("report.overviewWhen"), Height: height, X: v.timeAxis(true), Y: rows, Layers: []plot.Plotter{chart.Faults(v.Faults), lagging, failing}},
	}
	return f
}
