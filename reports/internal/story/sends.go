package story

import (
	"context"
	"time"

	"example.com/simrun/internal/i18n"
	"example.com/simrun/internal/trace"
	"example.com/simrun/scenarios"
	"example.com/simrun/sim/virtual"
)

// Send is one send, told in full.
type Send struct {
	Number   int64  `json:"send"`
	Producer string `json:"producer"`
	// Failure is the exception that the caller saw, or "".
	Failure string `json:"failure,omitempty"`
	Title   string `json:"title"`
	Steps   []Step `json:"steps"`
}

// Filter says which sends to tell.
type Filter struct {
	// Numbers, unless empty, lists the only sends wanted.
	Numbers []int64
	// From and To bound the start of a send: From <= start < To. A To of 0
	// means the end of the run.
	From, To time.Duration
	// Producer, unless empty, names the only producer wanted.
	Producer string
	// Limit is the most sends to keep.
	Limit int
}

// aftermath is how long a send is followed past its end. An async send updates
// the fault table after its callback, and can even be called back again.
const aftermath = 10 * time.Second

// Sends runs the scenario as far as it must, and tells the sends that pass the
// filter. more says that the limit left some out.
func Sends(ctx context.Context, s *scenarios.Scenario, lang i18n.Lang, f Filter) (sends []*Send, more bool, err error) {
	k := keeper{narrator: newNarrator(lang, s), filter: f, wanted: map[int64]bool{}, kept: map[int64]*Send{}}
	for _, number := range f.Numbers {
		k.wanted[number] = true
	}
	err = Follow(ctx, s, k.hear)
	return k.sends, k.more, err
}

// Follow runs a scenario and hands its events to hear, until that returns false.
func Follow(ctx context.Context, s *scenarios.Scenario, hear func(*trace.Event) bool) error {
	running, stop := context.WithCancel(ctx)
	defer stop()
	satisfied := false
	var lent trace.Event
	_, err := virtual.Run(running, s, virtual.Options{Trace: func(e trace.Event) {
		if lent = e; !satisfied && !hear(&lent) {
			satisfied = true
			stop()
		}
	}})
	if satisfied {
		return nil
	}
	return err
}

// keeper is the sink behind Sends.
type keeper struct {
	*narrator
	filter Filter
	wanted map[int64]bool
	kept   map[int64]*Send
	sends  []*Send
	more   bool
	// open counts the kept sends that have not ended, and lastEnd is the
	// latest end among the others.
	open    int
	lastEnd time.Duration
}

func (k *keeper) hear(e *trace.Event) bool {
	if e.Kind == trace.SendBegan && k.passes(e) {
		k.begin(e)
	}
	if send := k.kept[e.Send]; send != nil && stepNames[e.Kind].kind != "" {
		send.Steps = append(send.Steps, k.step(e, send.Steps))
		if e.Kind == trace.SendEnded && send.Title == "" {
			send.Failure, send.Title = e.Failure, k.title(e, send.Steps[0].event.At)
			k.open, k.lastEnd = k.open-1, e.At
		}
	}
	k.remember(e)
	complete := k.more || k.filter.To > 0 && e.At >= k.filter.To || len(k.wanted) > 0 && len(k.sends) == len(k.wanted)
	return !complete || k.open > 0 || e.At <= k.lastEnd+aftermath
}

func (k *keeper) passes(e *trace.Event) bool {
	f := &k.filter
	return (len(k.wanted) == 0 || k.wanted[e.Send]) &&
		e.At >= f.From && (f.To == 0 || e.At < f.To) &&
		(f.Producer == "" || f.Producer == k.producer(e).Name)
}

func (k *keeper) begin(e *trace.Event) {
	if len(k.sends) == k.filter.Limit {
		k.more = true
		return
	}
	send := &Send{Number: e.Send, Producer: k.producer(e).Name}
	k.kept[e.Send], k.sends = send, append(k.sends, send)
	k.open++
}

func (n *narrator) title(end *trace.Event, start time.Duration) string {
	who, at, took := n.who(end), clock(start), span(end.At-start)
	switch {
	case end.Failure != "":
		return n.lang.T("explain.titleFailed", end.Send, who, at, end.Failure, took)
	case n.producer(end).Mode == scenarios.Oneway:
		return n.lang.T("explain.titleOneway", end.Send, who, at, queueName(end.Broker, end.Queue), took)
	}
	return n.lang.T("explain.titleOK", end.Send, who, at, queueName(end.Broker, end.Queue), took)
}
