// Package fidelity checks the model against recordings of real clusters. It
// builds a scenario from a recording's set-up, never from its outcome, runs it
// over many seeds, and sets the predictions beside what was measured.
package fidelity

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
)

// Recording is one folder with a run.json, a summary.json and a timeline.csv.
type Recording struct {
	Name, Dir string
	setup     setup
	measured  map[string]summary
}

type setup struct {
	ServerVersion string
	NameServers   int
	Brokers       []struct {
		Name        string
		WriteQueues int
		WorkMs      float64
		Settings    map[string]string
	}
	Load struct {
		ThreadsPerProducer, MessageBytes int
		SleepMs                          float64
	}
	Duration            float64
	AvailableProcessors int
	Fault               fault
	OtherFaults         []fault
	Producers           []struct {
		ID, ClientVersion, Mode string
		FaultEnable, Detector   bool
		StartOffset, Rate, Stop float64
	}
	Noise struct {
		HealthyLatencyMs struct{ P50, P99 float64 }
	}
}

type fault struct {
	Kind, Target   string
	Start, End     float64
	ListeningAgain *float64
}

type summary struct {
	Sends, OK, Failed, Slow      int
	Failures                     map[string]int
	OKPerBroker, StoredPerBroker map[string]int
	FirstOKOnTargetAfterEnd      *float64
}

// Find reads every recording in the folders under dir.
func Find(dir string) ([]*Recording, error) {
	paths, err := filepath.Glob(filepath.Join(dir, "*", "run.json"))
	if err != nil || len(paths) == 0 {
		return nil, fmt.Errorf("%s: no folder in it has a run.json", dir)
	}
	recordings := make([]*Recording, len(paths))
	for i, path := range paths {
		r := &Recording{Dir: filepath.Dir(path), Name: filepath.Base(filepath.Dir(path))}
		if err := readJSON(path, &r.setup); err != nil {
			return nil, err
		}
		if err := readJSON(filepath.Join(r.Dir, "summary.json"), &r.measured); err != nil {
			return nil, err
		}
		recordings[i] = r
	}
	return recordings, nil
}

func readJSON[T any](path string, into *T) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(text, into); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}
