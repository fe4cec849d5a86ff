package ui

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"example.com/simrun/internal/exit"
	"example.com/simrun/internal/i18n"
	"example.com/simrun/scenarios"
)

// The bounds of one request. They keep the page quick, and a pasted link from
// taking the machine.
const (
	maxQuestionBytes = 64 << 10
	maxSettings      = 100
	maxSends         = 2_000_000
	maxProducers     = 32
	maxInstances     = 500
	maxThreads       = 5000
	maxBrokers       = 64
	maxQueues        = 1024
	// maxWait includes the wait for one of the maxRunning places.
	maxWait    = 20 * time.Second
	maxRunning = 3
)

// question is the body of every request. It holds the whole view, so the server
// keeps nothing between requests.
type question struct {
	Lang string `json:"lang"`
	// Scenario is a name that the index lists, and never a path to open.
	Scenario string   `json:"scenario"`
	Set      []string `json:"set"`
	// Against is the Set of the other variant.
	Against []string `json:"against"`
	// Producer is the one to watch, and AtS a time that the reel must cover.
	Producer string  `json:"producer"`
	AtS      float64 `json:"atS"`
	Send     int64   `json:"send"`
}

type server struct {
	options Options
	running chan struct{}
}

func newServer(o Options) *server { return &server{o, make(chan struct{}, maxRunning)} }

// lang falls back on the language of the command line.
func (s *server) lang(q *question) i18n.Lang {
	for _, name := range []string{q.Lang, s.options.Lang} {
		if lang := i18n.Lang(name); lang == i18n.English || lang == i18n.Chinese {
			return lang
		}
	}
	return i18n.English
}

// answer makes a handler that reads a question, and writes what work makes of it.
func answer[T any](s *server, work func(context.Context, *question) (T, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var q question
		if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxQuestionBytes)).Decode(&q); err != nil {
			s.refuse(w, &q, exit.BadInput(err))
			return
		}
		ctx, cancel := context.WithTimeout(r.Context(), maxWait)
		defer cancel()
		select {
		case s.running <- struct{}{}:
			defer func() { <-s.running }()
		case <-ctx.Done():
			s.refuse(w, &q, ctx.Err())
			return
		}
		if result, err := work(ctx, &q); err != nil {
			s.refuse(w, &q, err)
		} else {
			reply(w, http.StatusOK, result)
		}
	})
}

func (s *server) refuse(w http.ResponseWriter, q *question, err error) {
	status, text := http.StatusInternalServerError, err.Error()
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		status = http.StatusRequestEntityTooLarge
	} else if errors.Is(err, context.DeadlineExceeded) {
		status, text = http.StatusServiceUnavailable, s.lang(q).T("ui.tooSlow", maxWait.String())
	} else if exit.Code(err) == exit.BadInputCode {
		status = http.StatusBadRequest
	}
	reply(w, status, map[string]string{"error": text})
}

func reply[T any](w http.ResponseWriter, status int, body T) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // it fails only if the page has gone
}

// open returns the scenario that a question asks about, if it is within bounds.
func (s *server) open(q *question) (src *scenarios.Source, scenario *scenarios.Scenario, err error) {
	if src = s.options.Source; src == nil || q.Scenario != s.options.Name {
		if src, err = scenarios.Builtin(q.Scenario); err != nil {
			return nil, nil, err
		}
	}
	if len(q.Set) > maxSettings {
		return nil, nil, exit.BadInput(fmt.Errorf("%d settings are over the limit of %d", len(q.Set), maxSettings))
	}
	for _, setting := range q.Set {
		key, value, _ := strings.Cut(setting, "=")
		if src, err = src.With(key, value); err != nil {
			return nil, nil, err
		}
	}
	if scenario, err = src.Scenario(); err != nil {
		return nil, nil, err
	}
	return src, scenario, exit.BadInput(checkSize(scenario, s.lang(q)))
}

func checkSize(s *scenarios.Scenario, lang i18n.Lang) error {
	var instances, threads, queues int
	for i := range s.Producers {
		instances += s.Producers[i].Instances
		threads += s.Producers[i].Instances * s.Producers[i].Threads
	}
	for i := range s.Cluster.Brokers {
		queues += s.Cluster.Brokers[i].WriteQueues
	}
	for _, size := range []struct {
		what         string
		count, limit int64
	}{
		{"sends", s.EstimatedSends(), maxSends},
		{"producers", int64(len(s.Producers)), maxProducers},
		{"instances", int64(instances), maxInstances},
		{"threads", int64(threads), maxThreads},
		{"brokers", int64(len(s.Cluster.Brokers)), maxBrokers},
		{"writeQueues", int64(queues), maxQueues},
	} {
		if size.count > size.limit {
			return errors.New(lang.T("ui.tooMuch", size.what, size.count, size.limit))
		}
	}
	return nil
}
