// Command rival measures simrun's codec and producer against the official Go
// client, as ratios in one run. It is a module of its own, so that the client
// stays out of simrun's go.mod. From the root of the repository:
//
//	go run -C sim/tcp/testdata/rival .
//
// The exit code is 1 if simrun is the slower in any row.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"time"
)

var (
	rounds = flag.Int("rounds", 9, "how many turns each side gets")
	turn   = flag.Duration("turn", 250*time.Millisecond, "the length of a turn")
)

// contest is one row. Each side does its work for a time, and returns its rate.
type contest struct {
	name         string
	ours, theirs func(time.Duration) (perSecond float64, err error)
}

func main() {
	flag.Parse()
	met, err := run()
	if err != nil {
		log.Fatal(err)
	}
	if !met {
		os.Exit(1)
	}
}

func run() (met bool, err error) {
	sends, stop, err := sendContests()
	if err != nil {
		return false, err
	}
	defer stop()
	met = true
	fmt.Printf("%-52s %10s %10s %7s\n", "a second, median of turns", "simrun", "rival", "ratio")
	for _, c := range append(codecContests(), sends...) {
		ours, theirs, ratio, err := c.play()
		if err != nil {
			return false, fmt.Errorf("%s: %w", c.name, err)
		}
		fmt.Printf("%-52s %10.0f %10.0f %7.2f\n", c.name, ours, theirs, ratio)
		met = met && ratio >= 1
	}
	return met, nil
}

// play alternates the sides, so that whatever else the machine does hits both.
func (c contest) play() (ours, theirs, ratio float64, err error) {
	var a, b, ratios []float64
	for range max(*rounds, 1) {
		if ours, err = c.ours(*turn); err == nil {
			theirs, err = c.theirs(*turn)
		}
		if err != nil {
			return 0, 0, 0, err
		}
		a, b, ratios = append(a, ours), append(b, theirs), append(ratios, ours/theirs)
	}
	return median(a), median(b), median(ratios), nil
}

func median(values []float64) float64 {
	slices.Sort(values)
	return values[len(values)/2]
}
