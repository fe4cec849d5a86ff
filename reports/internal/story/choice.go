package story

import (
	"slices"
	"strconv"
	"strings"

	"example.com/simrun/internal/trace"
)

// selection gives the reasoning behind a Selected event, in the order in which
// the client went through it. reasons leaves out the counter and the budget.
func (n *narrator) selection(e *trace.Event) (details, reasons []string) {
	c := e.Choice
	if c == nil {
		reasons = []string{n.lang.T("explain.keyed")}
		return slices.Concat(reasons, n.budget(e)), reasons
	}
	var before []string
	if c.Last != "" {
		before = append(before, n.lang.T("explain.last", c.Last))
	}
	if c.Reset {
		before = append(before, n.lang.T("explain.reset"))
	}
	after := slices.Concat(n.skips(e), n.pick(e))
	return slices.Concat(before, n.counter(e), after, n.budget(e)), slices.Concat(before, after)
}

func (n *narrator) budget(e *trace.Event) []string {
	switch {
	case n.producer(e).Client.Go:
		return nil
	case e.BudgetMillis < 0:
		return []string{n.lang.T("explain.budgetSpent", -e.BudgetMillis)}
	}
	return []string{n.lang.T("explain.budgetLeft", e.BudgetMillis)}
}

func (n *narrator) counter(e *trace.Event) []string {
	c := e.Choice
	name := "sendWhichQueue, " + e.Thread
	if n.producer(e).Client.Go {
		name = "roundRobinQueueSelector"
	}
	first := n.lang.T("explain.counter", name, c.First)
	if c.First >= 0 && c.Queues > 0 {
		first = n.lang.T("explain.counterSlot", name, c.First, int(c.First)%c.Queues, c.Queues)
	}
	if c.Advances > 1 {
		return []string{first, n.lang.T("explain.counterAgain", c.Advances, c.Final)}
	}
	return []string{first}
}

// skips has a line for each broker and reason, with the queues passed over.
func (n *narrator) skips(e *trace.Event) []string {
	type group struct {
		trace.Skip
		ids []string
	}
	var groups []group
	for _, s := range e.Choice.Skipped {
		i := slices.IndexFunc(groups, func(g group) bool { return g.Broker == s.Broker && g.Why == s.Why })
		if i < 0 {
			i, groups = len(groups), append(groups, group{Skip: s})
		}
		if id := strconv.Itoa(int(s.Queue)); !slices.Contains(groups[i].ids, id) {
			groups[i].ids = append(groups[i].ids, id)
		}
	}
	var lines []string
	for _, g := range groups {
		lines = append(lines, n.skip(e, g.Skip, g.Broker+"/"+strings.Join(g.ids, ","))...)
	}
	return lines
}

func (n *narrator) skip(e *trace.Event, s trace.Skip, queues string) []string {
	switch s.Why {
	case trace.IsLast:
		return []string{n.lang.T("explain.skipIsLast", queues)}
	case trace.IsNotLast:
		return []string{n.lang.T("explain.skipIsNotLast", queues)}
	case trace.Unreachable:
		return []string{n.lang.T("explain.skipUnreachable", queues)}
	}
	lines := []string{n.lang.T("explain.skipForever", queues)}
	if s.Until != forever {
		lines[0] = n.lang.T("explain.skipIsolated", queues, clock(s.Until), span(s.Until-e.At))
	}
	if cause, ok := n.memory(e).isolations[s.Broker]; ok {
		lines = append(lines, n.lang.T("explain.skipCause", cause.Send, s.Broker, clock(cause.At)))
	}
	return lines
}

// pick says which rule took which slot, and what became of the list.
func (n *narrator) pick(e *trace.Event) []string {
	c := e.Choice
	var lines []string
	if c.Dropped {
		lines = append(lines, n.lang.T("explain.dropped", c.Winner))
	}
	lines = append(lines, n.rule(c))
	here := queueName(e.Broker, e.Queue)
	if c.Overwrote != "" && c.Overwrote != here {
		return append(lines, n.lang.T("explain.overwrote", c.Overwrote, here))
	}
	if by, ok := n.memory(e).overwrites[c.Position]; ok && c.Rule != trace.LastResort && by.Choice.Overwrote != here {
		lines = append(lines, n.lang.T("explain.overwritten", by.Choice.Overwrote, by.Send))
	}
	return lines
}

func (n *narrator) rule(c *trace.Choice) string {
	switch c.Rule {
	case trace.OtherBroker:
		return n.lang.T("explain.ruleOtherBroker", c.Position, c.Queues)
	case trace.Available:
		return n.lang.T("explain.ruleAvailable", c.Position, c.Queues)
	case trace.Reachable:
		return n.lang.T("explain.ruleReachable", c.Position, c.Queues)
	case trace.LastResort:
		return n.lang.T("explain.ruleLastResort", c.Winner)
	case trace.AnyQueue:
		return n.lang.T("explain.ruleAnyQueue", c.Position, c.Queues)
	}
	return n.lang.T("explain.ruleRoundRobin", c.Position, c.Queues)
}
