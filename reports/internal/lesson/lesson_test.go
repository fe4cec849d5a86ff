package lesson

import (
	"math"
	"testing"

	"example.com/simrun/internal/i18n"
	"example.com/simrun/internal/record"
)

var ran = map[string]Runs{}

func runsOf(t *testing.T, name string) Runs {
	t.Helper()
	if _, ok := ran[name]; !ok {
		runs, err := Find(name).Run(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		ran[name] = runs
	}
	return ran[name]
}

func near(got, want float64) bool { return math.Abs(got-want) < 0.01 }

func hottestShare(r *record.Record) float64 {
	_, share := totals(r).HottestQueue()
	return share
}

func rejoinS(r *record.Record) float64 {
	if seconds := totals(r).Recovery[0].RejoinS; seconds != nil {
		return *seconds
	}
	return math.Inf(1)
}

// Regenerating the figures cannot mend the prose, so what each answer and its
// explanation say is checked against the runs.
func TestAnswersAreTrue(t *testing.T) {
	claims := map[string]func(a, b *record.Record) bool{
		"lesson-route": func(a, b *record.Record) bool {
			return near(brokerShare(a, 0), 0.5) && brokerShare(b, 0)*brokerShare(b, 1) == 0
		},
		"lesson-queues": func(a, b *record.Record) bool {
			return near(brokerShare(a, 0), 1./2) && near(brokerShare(b, 0), 2./3)
		},
		"lesson-budget": func(a, b *record.Record) bool {
			return totals(a).Failed == 0 && totals(a).FirstAttemptFailed > 0 && totals(b).Failures["RemotingTooMuchRequestException"] >= 5
		},
		"lesson-table": func(a, b *record.Record) bool {
			return totals(a).Failed > 5*totals(b).Failed && rejoinS(a) < 2 && math.Round(rejoinS(b)/60) == 9
		},
		"lesson-hot-queue": func(a, b *record.Record) bool {
			return near(hottestShare(a), 1./8) && near(hottestShare(b), 5./12) && near(brokerShare(b, 1), 8./12)
		},
		"lesson-last-resort": func(a, b *record.Record) bool {
			return unusedQueues(a) > 0 && brokerShare(a, 0) < 0.4 && near(hottestShare(b), 1./8)
		},
		"lesson-async": func(a, b *record.Record) bool {
			sendsBeforePoll := float64(totals(b).Sends) * *totals(b).Recovery[0].RouteDropS / b.Result.DurationS
			return totals(a).Failed == 0 && near(float64(totals(b).Failed)/sendsBeforePoll, 1./3)
		},
		"lesson-upgrade": func(a, b *record.Record) bool {
			return totals(b).Failed > totals(a).Failed && rejoinS(b) < 15 && rejoinS(a) > 60 && hottestShare(b) < hottestShare(a)/2
		},
	}
	for i := range All {
		l := &All[i]
		if runs := runsOf(t, l.Name); !claims[l.Name](runs[0], runs[1]) {
			t.Errorf("%s no longer shows what it says: %v", l.Name, l.Outcome(runs, i18n.English).Figures)
		}
	}
}

func TestBothLanguagesOfferTheSameChoices(t *testing.T) {
	for i := range All {
		en, zh := All[i].Text(i18n.English), All[i].Text(i18n.Chinese)
		if len(en.Choices) != 3 || len(zh.Choices) != 3 {
			t.Errorf("%s has %d choices in English and %d in Chinese, want 3", en.Name, len(en.Choices), len(zh.Choices))
		}
	}
}
