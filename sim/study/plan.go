package study

import (
	"cmp"

	"example.com/simrun/scenarios"
)

// DefaultBudget is the simulated sends that Tune's search spends, unless its
// options say otherwise.
const DefaultBudget = 8e6

const (
	// searchSeed puts the search's seeds far from those that are reported.
	searchSeed = 1_000_000_000
	// A search is sized to simulate aimCandidates in full, and can always
	// afford leastCandidates. Most cost far less, as they repeat earlier runs.
	aimCandidates, leastCandidates = 24, 10
	// candidatesPerSend bounds the candidates that cost nothing.
	candidatesPerSend = 400 / DefaultBudget
	// largeSize is the size of one seed of every day from which runs at full
	// size are rationed.
	largeSize = 250e3
	// reportBudget is the size up to which an entry gets 20 seeds unasked.
	reportBudget = 1.2e6
)

// plan divides a tuning's work. It counts in estimated sends, and never in
// time, so that a slow machine gives the same answer as a fast one.
type plan struct {
	// search finds candidates, final picks among the best, report tests the
	// pick, and remedy tries other settings on top of it.
	search, final, report, remedy round
	// budget and candidates both bound the search.
	budget, candidates float64
	// finalists and landmarks are how many candidates go on to the final, and
	// how many are reported only to show the frontier.
	finalists, landmarks int
	// all and given are the size of one seed, of every day and of the user's.
	all, given float64
	// kept is the part of the sends that the search's scale leaves.
	kept float64
}

func newPlan(days []*scenarios.Scenario, given int, o TuneOptions) plan {
	sizeAt := func(days []*scenarios.Scenario, scale float64) (total float64) {
		for _, s := range days {
			total += size(shrink(s, scale))
		}
		return total
	}
	budget := cmp.Or(o.Budget, DefaultBudget)
	p := plan{all: sizeAt(days, 1), given: sizeAt(days[:given], 1), candidates: max(budget*candidatesPerSend, 4*aimCandidates)}
	affordable := budget / aimCandidates
	seeds := int(min(max(affordable/p.all, 2), 6))
	p.search = round{firstSeed: searchSeed, seeds: seeds, days: len(days), scale: 1}
	p.final = round{firstSeed: searchSeed + seeds, seeds: 2 * seeds, days: len(days), scale: 1}
	p.finalists, p.landmarks = 4, 4
	if p.all > largeSize {
		p.final.seeds, p.finalists, p.landmarks = 2, 2, 1
	}
	p.report = round{seeds: o.seedsWithin(reportBudget, p.all), days: len(days), scale: 1}
	p.remedy = round{seeds: min(p.report.seeds, 5), days: given, scale: 1}

	// A scenario too large for the budget even on two seeds is searched on a
	// part of its load. If it cannot shrink enough, the budget grows.
	if scale := affordable / (2 * p.all); scale < 0.5 && sizeAt(days, scale) < 0.75*p.all {
		p.search.scale = scale
	}
	p.budget = max(budget, leastCandidates*float64(p.search.seeds)*sizeAt(days, p.search.scale))
	p.kept = sizeAt(days, p.search.scale) / p.all
	return p
}

// The work that follows the search: the baseline and a plain form of the best
// run beside the finalists, four entries beside the landmarks, and about five
// remedies.
func (p *plan) finalSize() float64  { return p.all * float64(p.final.seeds*(p.finalists+2)) }
func (p *plan) reportSize() float64 { return p.all * float64(p.report.seeds) * float64(p.landmarks+4) }
func (p *plan) remedySize() float64 { return p.given * float64(p.remedy.seeds*5) }

func (p *plan) total() float64 { return p.budget + p.finalSize() + p.reportSize() + p.remedySize() }
