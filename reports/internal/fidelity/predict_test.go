package fidelity

import (
	"math"
	"testing"
)

func TestFigureHoldsWithinItsWidenedRange(t *testing.T) {
	never := math.Inf(1)
	for _, c := range []struct {
		figure Figure
		cell   string
	}{
		{Figure{Measured: 24, Predicted: []float64{10, 20}, Slack: 4}, "24 (10–20)"},
		{Figure{Measured: 5, Predicted: []float64{10, 20}, Slack: 4}, "**5 (10–20)**"},
		{Figure{Measured: never, Predicted: []float64{17, never}, Slack: 2}, "never (17–never)"},
		{Figure{Measured: never, Predicted: []float64{17, 17}, Slack: 2}, "**never (17)**"},
		{Figure{Measured: 17, Predicted: []float64{never, never}, Slack: 2}, "**17 (never)**"},
	} {
		if got := c.figure.cell(0); got != c.cell {
			t.Errorf("%+v shows as %s, want %s", c.figure, got, c.cell)
		}
	}
}

func TestScoreCountsErrorsOnlyFromTwentyFailures(t *testing.T) {
	failed := func(measured, predicted float64) Row {
		return Row{Failed: Figure{Measured: measured, Predicted: []float64{predicted}, Slack: 10}}
	}
	score := Judge([]*Prediction{{Rows: []Row{failed(100, 110), failed(2, 12), failed(50, 25), failed(20, 20)}}})
	if want := (Score{Held: 3, Rows: 4, Error: 0.1, Counted: 3}); score != want || score.Good() {
		t.Errorf("got %#v, want %#v and not good", score, want)
	}
}
