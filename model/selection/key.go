package selection

import "example.com/simrun/model/release"

// ByKey picks the queue for a sharding key from a non-empty list, as
// SelectMessageQueueByHash does for a String, or the Go client's hash selector.
// Neither looks at the fault table. It reports false where Java's would throw.
func ByKey(rules *release.Selection, list *List, key string) (*Queue, bool) {
	n := int32(len(list.Queues))
	var position int32
	switch {
	case rules.Avoidance == release.NoFaultTable:
		position = int32(fnv1a(key) % uint32(n))
	case rules.HashIsExact:
		position = abs(hashCode(key) % n)
	default:
		position = abs(hashCode(key)) % n
	}
	if position < 0 {
		return nil, false
	}
	return &list.Queues[position], true
}

// fnv1a is hash/fnv's 32-bit FNV-1a, without its allocation.
func fnv1a(s string) uint32 {
	hash := uint32(2166136261)
	for i := range len(s) {
		hash = (hash ^ uint32(s[i])) * 16777619
	}
	return hash
}
