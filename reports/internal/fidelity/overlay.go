package fidelity

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"gonum.org/v1/plot"

	"example.com/simrun/internal/record"
	"example.com/simrun/reports/internal/chart"
)

// window is how many seconds of a timeline make one point of the overlay.
const window = 5

// Overlay draws the measured timelines of some producers over the predicted ones.
func (p *Prediction) Overlay(producers ...string) (*chart.Figure, error) {
	figure := &chart.Figure{
		Title:    fmt.Sprintf("A real cluster and its prediction: %s of %s", p.Run.Fault.Kind, p.Run.Fault.Target),
		Subtitle: fmt.Sprintf("RocketMQ %s; sends a second by the time they started, over %d s", p.Run.ServerVersion, window),
		Legend: []chart.Key{
			{Label: "measured: succeeded", Color: chart.Blue, Mark: chart.Stroke},
			{Label: "measured: failed", Color: chart.Red, Mark: chart.Stroke},
			{Label: fmt.Sprintf("predicted: range of %d seeds", Seeds), Color: chart.Fade(chart.Blue, 0.3)},
			{Label: "fault", Color: chart.FaultShade},
		},
		Columns: 2,
	}
	for _, name := range producers {
		index := slices.IndexFunc(p.Rows, func(r Row) bool { return r.Producer == name })
		if index < 0 || p.Runs[0].BucketWidth != time.Second {
			return nil, fmt.Errorf("%s: no timeline by the second for %s", p.Name, name)
		}
		ok := p.band(func(r *record.Record) []uint32 { return r.Producers[index].OK })
		failed := p.band(func(r *record.Record) []uint32 { return r.Producers[index].Failed })
		ok.Color, failed.Color = chart.Fade(chart.Blue, 0.3), chart.Fade(chart.Red, 0.3)
		figure.Panels = append(figure.Panels, chart.Panel{
			Title: name, Height: 130, X: chart.TimeAxis("time (s)", p.Run.Duration), Y: chart.Axis{Label: "sends/s"},
			Layers: []plot.Plotter{
				chart.Faults(p.Runs[0].Faults), ok, failed,
				chart.Line{X: ok.X, Y: p.rates(column(p.Timeline, name, "ok")), Color: chart.Blue},
				chart.Line{X: ok.X, Y: p.rates(column(p.Timeline, name, "failed")), Color: chart.Red},
			},
		})
	}
	return figure, nil
}

// column returns one producer's counts. Its rows are in order, one a second.
func column(rows [][]string, producer, heading string) []uint32 {
	var counts []uint32
	for _, row := range rows[1:] {
		if row[0] == producer {
			n, _ := strconv.Atoi(row[slices.Index(rows[0], heading)])
			counts = append(counts, uint32(n))
		}
	}
	return counts
}

func (p *Prediction) rates(counts []uint32) []float64 {
	rates := make([]float64, int(p.Run.Duration)/window)
	for second, n := range counts[:min(len(counts), len(rates)*window)] {
		rates[second/window] += float64(n) / window
	}
	return rates
}

func (p *Prediction) band(series func(*record.Record) []uint32) chart.Band {
	band := chart.Band{Low: p.rates(series(p.Runs[0])), High: p.rates(series(p.Runs[0]))}
	for _, run := range p.Runs {
		for i, rate := range p.rates(series(run)) {
			band.Low[i], band.High[i] = min(band.Low[i], rate), max(band.High[i], rate)
		}
	}
	for i := range band.Low {
		band.X = append(band.X, (float64(i)+0.5)*window)
	}
	return band
}
