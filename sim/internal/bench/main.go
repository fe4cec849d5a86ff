//go:build unix

// Command bench measures the simrun binary against its baselines, and at scale.
// Every figure is a ratio of medians over interleaved rounds of one run, in CPU
// time (user plus system) or peak resident memory.
//
//	bench SIMRUN PYTHON BASELINES
//
// BASELINES is the folder with baseline.yaml, simpy_model.py and bare/.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"example.com/simrun/internal/record"
)

const rounds = 5

// sample is one measured run. A baseline reports only its rate.
type sample struct {
	rate, seconds, mebibytes float64
}

type subject func() sample

func main() {
	log.SetFlags(0)
	if len(os.Args) != 4 {
		log.Fatal("usage: bench SIMRUN PYTHON BASELINES")
	}
	binary, python, baselines := os.Args[1], os.Args[2], os.Args[3]
	baseline := filepath.Join(baselines, "baseline.yaml")

	m := measure(
		simrun(binary, "", baseline),
		reported("", python, filepath.Join(baselines, "simpy_model.py"), "process"),
		reported(filepath.Join(baselines, "bare"), "go", "run", "."),
		simrun(binary, "", baseline, "--set", "duration=100m"),
	)
	ours, simpy, bare, long := m[0], m[1], m[2], m[3]
	fmt.Printf("sends per CPU-second: simrun %.0f, SimPy %.0f, bare loop %.0f\n", ours.rate, simpy.rate, bare.rate)
	fmt.Printf("  %.1f times SimPy (target 25), %.2f of the bare loop (target 0.4)\n", ours.rate/simpy.rate, ours.rate/bare.rate)
	fmt.Printf("ten times as long: %.2f times the memory (target 1.5), %.1f times the CPU time\n",
		long.mebibytes/ours.mebibytes, long.seconds/ours.seconds)

	m = measure(simrun(binary, cluster(64, 2000, 100000, "1m"), "-"), simrun(binary, cluster(4, 4, 5000, "10m"), "-"))
	fleet, small := m[0], m[1]
	fmt.Printf("fleet: %.0f MiB (target 1024), %.0f sends per CPU-second\n", fleet.mebibytes, fleet.rate)
	fmt.Printf("  %.1f times the cost per send of a small cluster (target 4)\n", small.rate/fleet.rate)
}

// cluster is a scenario in which one broker freezes for a tenth of each minute.
func cluster(brokers, instances, rate int, duration string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "duration: %s\nfaults: [{at: 27s, for: 6s, every: 60s, kind: freeze, target: broker-00}]\ncluster:\n  brokers:\n", duration)
	for i := range brokers {
		fmt.Fprintf(&text, "    - {name: broker-%02d, writeQueues: 16}\n", i)
	}
	fmt.Fprintf(&text, "producers: [{name: p, instances: %d, threads: 8, load: {rate: %d}, sendLatencyFaultEnable: true}]\n", instances, rate)
	return text.String()
}

// measure returns each subject's medians.
func measure(subjects ...subject) []sample {
	samples := make([][]sample, len(subjects))
	for range rounds {
		for i, run := range subjects {
			samples[i] = append(samples[i], run())
		}
	}
	medians := make([]sample, len(subjects))
	for i, all := range samples {
		median := func(of func(sample) float64) float64 {
			values := make([]float64, rounds)
			for j, s := range all {
				values[j] = of(s)
			}
			slices.Sort(values)
			return values[rounds/2]
		}
		medians[i] = sample{
			median(func(s sample) float64 { return s.rate }),
			median(func(s sample) float64 { return s.seconds }),
			median(func(s sample) float64 { return s.mebibytes }),
		}
	}
	return medians
}

func simrun(binary, stdin string, args ...string) subject {
	return func() sample {
		cmd := exec.Command(binary, append([]string{"run", "--json", "--no-report"}, args...)...)
		cmd.Stdin = strings.NewReader(stdin)
		var result record.Result
		if err := json.Unmarshal(output(cmd), &result); err != nil {
			log.Fatal(err)
		}
		seconds := (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds()
		peak := float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024
		if runtime.GOOS == "darwin" {
			peak /= 1024 // it counts bytes, where others count KiB
		}
		return sample{float64(result.Producers[0].Sends) / seconds, seconds, peak}
	}
}

var ratePattern = regexp.MustCompile(`sends/cpu-s=(\d+)`)

// reported runs a baseline, which measures itself.
func reported(dir, program string, args ...string) subject {
	return func() sample {
		cmd := exec.Command(program, args...)
		cmd.Dir = dir
		match := ratePattern.FindSubmatch(output(cmd))
		if match == nil {
			log.Fatalf("%s printed no rate", cmd)
		}
		rate, _ := strconv.ParseFloat(string(match[1]), 64)
		return sample{rate: rate}
	}
}

func output(cmd *exec.Cmd) []byte {
	cmd.Stderr = os.Stderr
	text, err := cmd.Output()
	if err != nil {
		log.Fatalf("%s: %v", cmd, err)
	}
	return text
}
