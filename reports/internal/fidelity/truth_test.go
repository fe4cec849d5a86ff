//go:build truth

package fidelity

import (
	"testing"

	"example.com/simrun/internal/testkit"
)

func TestRecordedOutagesArePredicted(t *testing.T) {
	predictions, err := PredictAll(t.Context(), testkit.Shared(t, "truth", "live"))
	if err != nil {
		t.Fatal(err)
	}
	if score := Judge(predictions); !score.Good() {
		for _, p := range predictions {
			t.Logf("%s\n%s", p.Name, p.Table())
		}
		t.Error(score)
	}
}
