package live

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"time"
)

// Recording is the three files of one run. Their times are seconds since the
// producers were started. docs/real-rocketmq.md describes each field.
type Recording struct {
	run      run
	summary  map[string]*summary
	timeline [][]string
}

// run is run.json: the set-up, and what happened to the servers.
type run struct {
	Description         string               `json:"description"`
	ServerVersion       string               `json:"serverVersion"`
	Flush               string               `json:"flush"`
	NameServers         int                  `json:"nameServers"`
	Brokers             []runBroker          `json:"brokers"`
	Load                runLoad              `json:"load"`
	Duration            float64              `json:"duration"`
	AvailableProcessors int                  `json:"availableProcessors"`
	Fault               runFault             `json:"fault"`
	OtherFaults         []runFault           `json:"otherFaults,omitempty"`
	NameServerListening float64              `json:"nameServerListening"`
	BrokerRegistrations map[string][]float64 `json:"brokerRegistrations"`
	Producers           []runProducer        `json:"producers"`
	Noise               noise                `json:"noise"`
}

type runBroker struct {
	Name        string            `json:"name"`
	WriteQueues int               `json:"writeQueues"`
	WorkMs      float64           `json:"workMs,omitempty"`
	Settings    map[string]string `json:"settings,omitempty"`
}

type runLoad struct {
	ThreadsPerProducer int     `json:"threadsPerProducer"`
	SleepMs            float64 `json:"sleepMs"`
	MessageBytes       int     `json:"messageBytes"`
	ClosedLoop         bool    `json:"closedLoop"`
	TopicPerProducer   bool    `json:"topicPerProducer"`
}

type runFault struct {
	Kind           string   `json:"kind"`
	Target         string   `json:"target"`
	Start          float64  `json:"start"`
	End            float64  `json:"end"`
	ListeningAgain *float64 `json:"listeningAgain"`
	RouteLost      *float64 `json:"routeLost"`
	RouteRegained  *float64 `json:"routeRegained"`
	PortClosed     *float64 `json:"portClosed,omitempty"`
	ProcessExited  *float64 `json:"processExited,omitempty"`
	How            string   `json:"how"`
}

type runProducer struct {
	ID            string  `json:"id"`
	ClientVersion string  `json:"clientVersion"`
	Mode          string  `json:"mode"`
	FaultEnable   bool    `json:"faultEnable"`
	Detector      bool    `json:"detector"`
	StartOffset   float64 `json:"startOffset"`
	Rate          float64 `json:"rate,omitempty"`
	Stop          float64 `json:"stop,omitempty"`
}

type noise struct {
	HealthyLatencyMs       latencies `json:"healthyLatencyMs"`
	HostCPUBusy            *float64  `json:"hostCpuBusy"`
	LongestObserverStallMs float64   `json:"longestObserverStallMs"`
}

type latencies struct {
	P50 float64 `json:"p50"`
	P99 float64 `json:"p99"`
	Max float64 `json:"max"`
}

// summary is one producer's entry in summary.json.
type summary struct {
	Sends                   int              `json:"sends"`
	OK                      int              `json:"ok"`
	Failed                  int              `json:"failed"`
	Unfinished              int              `json:"unfinished"`
	Slow                    int              `json:"slow"`
	SlowOK                  int              `json:"slowOk"`
	Failures                map[string]int   `json:"failures"`
	LatencyMs               latencies        `json:"latencyMs"`
	OKPerBroker             map[string]int   `json:"okPerBroker"`
	OKPerQueue              map[string][]int `json:"okPerQueue"`
	FirstFailedOrSlow       *float64         `json:"firstFailedOrSlow"`
	LastFailedOrSlow        *float64         `json:"lastFailedOrSlow"`
	FirstOKOnTargetAfterEnd *float64         `json:"firstOkOnTargetAfterEnd"`
	StoredPerBroker         map[string]int   `json:"storedPerBroker"`
	StoredMinusOK           int              `json:"storedMinusOk"`
	RepeatedCallbacks       int              `json:"repeatedCallbacks"`
	RoutePolls              []float64        `json:"routePolls"`
}

// Write writes the three files into a folder, replacing those of an earlier run.
func (r *Recording) Write(dir string) error {
	var timeline bytes.Buffer
	csvErr := csv.NewWriter(&timeline).WriteAll(r.timeline)
	run, runErr := marshal(r.run)
	summary, summaryErr := marshal(r.summary)
	if err := errors.Join(csvErr, runErr, summaryErr, os.MkdirAll(dir, 0o755)); err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile(filepath.Join(dir, "run.json"), run, 0o644),
		os.WriteFile(filepath.Join(dir, "summary.json"), summary, 0o644),
		os.WriteFile(filepath.Join(dir, "timeline.csv"), timeline.Bytes(), 0o644))
}

var numberList = regexp.MustCompile(`\[\n[-\d.,\s]+\]`)

// marshal indents JSON, but keeps each list of numbers on one line.
func marshal[T run | map[string]*summary](value T) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetIndent("", " ")
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return numberList.ReplaceAllFunc(text.Bytes(), func(list []byte) []byte {
		return bytes.ReplaceAll(bytes.Join(bytes.Fields(list), nil), []byte(","), []byte(", "))
	}), err
}

// clock turns times into the files' seconds, to the millisecond.
type clock struct{ zero time.Time }

func (c clock) at(t time.Time) float64 { return math.Round(t.Sub(c.zero).Seconds()*1e3) / 1e3 }

func (c clock) now() float64 { return c.at(time.Now()) }

// millis is a duration in milliseconds, to one decimal.
func millis(d time.Duration) float64 { return math.Round(d.Seconds()*1e4) / 10 }
