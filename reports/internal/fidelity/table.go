package fidelity

import (
	"fmt"
	"math"
	"strings"
)

// Table sets the predictions beside the measurements, in Markdown. Each cell is
// the measured value, then the range of the seeds; bold marks a miss.
func (p *Prediction) Table() string {
	var b strings.Builder
	b.WriteString("| Producer | Failed | Slow | Target's share, % | `rejoinS` |\n|---|---|---|---|---|\n")
	for _, row := range p.Rows {
		fmt.Fprintf(&b, "| %s | %s | %s | %s | %s |\n", row.Producer, row.Failed.cell(0), row.Slow.cell(0), row.Share.cell(1), row.Rejoin.cell(1))
	}
	return b.String()
}

func (f *Figure) cell(decimals int) string {
	if f.Predicted == nil {
		return "n/a"
	}
	show := func(v float64) string {
		if math.IsInf(v, 1) {
			return "never"
		}
		return fmt.Sprintf("%.*f", decimals, v)
	}
	predicted := show(f.Low())
	if high := show(f.High()); high != predicted {
		predicted += "–" + high
	}
	if f.Holds() {
		return show(f.Measured) + " (" + predicted + ")"
	}
	return "**" + show(f.Measured) + " (" + predicted + ")**"
}

// String states the score in a sentence.
func (s Score) String() string {
	return fmt.Sprintf("All four figures hold for %d of %d producers (%.0f%%). Over the %d with 20 or more failed sends, the median error of the predicted count is %.1f%%.",
		s.Held, s.Rows, 100*float64(s.Held)/float64(s.Rows), s.Counted, 100*s.Error)
}
