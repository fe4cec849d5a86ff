package selection

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"example.com/simrun/model/protocol"
)

// List is a topic's queues as one producer sees them (TopicPublishInfo). Each
// list has counters of its own, so a new route restarts the round robin.
type List struct {
	Topic  string
	Route  *protocol.Route
	Queues []Queue
}

// NewList builds the queue list of a route: the write queues of every writable
// broker that has a master, in order of name.
func NewList(topic string, route *protocol.Route, names *Names) *List {
	list := &List{Topic: topic, Route: route}
	if route.OrderTopicConf != "" {
		for entry := range strings.SplitSeq(route.OrderTopicConf, ";") {
			name, digits, _ := strings.Cut(entry, ":")
			count, _ := strconv.ParseInt(digits, 10, 32)
			list.add(names.Of(name), int32(count))
		}
		return list
	}
	hasMaster := make(map[string]bool, len(route.Brokers))
	for i := range route.Brokers {
		hasMaster[route.Brokers[i].Name] = route.Brokers[i].Master() != ""
	}
	for _, q := range slices.SortedStableFunc(slices.Values(route.Queues), byBrokerName) {
		if q.Perm&protocol.PermWrite != 0 && hasMaster[q.Broker] {
			list.add(names.Of(q.Broker), q.Write)
		}
	}
	return list
}

func (l *List) add(b Broker, count int32) {
	for id := range count {
		l.Queues = append(l.Queues, Queue{b, id})
	}
}

// byBrokerName is Java's string order, which compares UTF-16 code units.
func byBrokerName(a, b protocol.QueueData) int {
	return slices.Compare(utf16.Encode([]rune(a.Broker)), utf16.Encode([]rune(b.Broker)))
}
