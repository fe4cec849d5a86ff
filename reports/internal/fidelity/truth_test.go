//go:build truth

package fidelity

import (
	"testing"

	"example.com/simrun/internal/testkit"
)

func TestRecordedOutagesArePredicted(t *testing.T) {
	expectGood(t, testkit.Shared(t, "truth", "live"))
}

func expectGood(t *testing.T, dir string) {
	t.Helper()
	predictions, err := PredictAll(t.Context(), dir)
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
