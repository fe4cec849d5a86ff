package selection

import (
	"cmp"
	"math"
	"slices"
)

// The figures of a ConcurrentHashMap made for 16 entries, from Java 8 on.
const (
	firstBins     = 32
	longestChain  = 8  // a bin with more becomes a tree
	smallestTree  = 7  // a tree that splits into fewer becomes a chain again
	barestTree    = 2  // removals that leave so few have surely made it a chain
	fewestForTree = 64 // with fewer bins, the map grows eightfold instead
)

// hashOrder keeps brokers in the order in which a ConcurrentHashMap iterates
// over their names. That order breaks the ties of the last-resort pick, and is
// the order of the detector's probes.
type hashOrder struct {
	// nodes are sorted by bin, and within a bin as Java links them.
	nodes []node
	bins  uint32
}

type node struct {
	broker Broker
	hash   uint32
	inTree bool
}

func (o *hashOrder) appendTo(brokers []Broker) []Broker {
	for _, n := range o.nodes {
		brokers = append(brokers, n.broker)
	}
	return brokers
}

func (o *hashOrder) add(b Broker, hashCode int32) {
	o.bins = max(o.bins, firstBins)
	added := node{broker: b, hash: (uint32(hashCode) ^ uint32(hashCode)>>16) & math.MaxInt32}
	from, to := o.bin(added.hash)
	if added.inTree = from < to && o.nodes[from].inTree; added.inTree {
		o.nodes = slices.Insert(o.nodes, from, added)
	} else {
		o.nodes = slices.Insert(o.nodes, to, added)
	}

	if bin := o.nodes[from : to+1]; len(bin) > longestChain {
		if o.bins >= fewestForTree {
			setTree(bin, true)
		} else {
			for range 3 {
				o.double()
			}
		}
	}
	for len(o.nodes) >= int(o.bins-o.bins/4) {
		o.double()
	}
}

// remove deletes a broker. When Java turns a shrinking tree back into a chain
// depends on the tree's shape; here its size decides. That can matter only
// after nine names have shared one bin.
func (o *hashOrder) remove(b Broker) {
	i := slices.IndexFunc(o.nodes, func(n node) bool { return n.broker == b })
	hash := o.nodes[i].hash
	o.nodes = slices.Delete(o.nodes, i, i+1)
	if from, to := o.bin(hash); to-from <= barestTree {
		setTree(o.nodes[from:to], false)
	}
}

// bin returns the range of nodes that share a bin with the hash.
func (o *hashOrder) bin(hash uint32) (from, to int) {
	mask := o.bins - 1
	from, _ = slices.BinarySearchFunc(o.nodes, hash&mask, func(n node, bin uint32) int {
		return cmp.Compare(n.hash&mask, bin)
	})
	for to = from; to < len(o.nodes) && o.nodes[to].hash&mask == hash&mask; {
		to++
	}
	return from, to
}

// double is transfer: it splits each bin into a low and a high one.
func (o *hashOrder) double() {
	var low, high []node
	for next := 0; next < len(o.nodes); {
		from, to := o.bin(o.nodes[next].hash)
		halves := split(o.nodes[from:to], o.bins)
		low, high = append(low, halves[0]...), append(high, halves[1]...)
		next = to
	}
	o.nodes = slices.Concat(low, high)
	o.bins *= 2
}

// split divides a bin by one bit of the hash. A tree keeps its order. A chain
// keeps its last run of nodes that go the same way, and the earlier nodes are
// each pushed on the front, which reverses them.
func split(bin []node, bit uint32) (halves [2][]node) {
	side := func(n node) uint32 { return n.hash & bit / bit }
	lastRun := len(bin) - 1
	for lastRun > 0 && (bin[0].inTree || side(bin[lastRun-1]) == side(bin[lastRun])) {
		lastRun--
	}
	for _, n := range slices.Backward(bin[:lastRun]) {
		halves[side(n)] = append(halves[side(n)], n)
	}
	for _, n := range bin[lastRun:] {
		halves[side(n)] = append(halves[side(n)], n)
	}
	for _, half := range halves {
		if len(half) < smallestTree {
			setTree(half, false)
		}
	}
	return halves
}

func setTree(bin []node, inTree bool) {
	for i := range bin {
		bin[i].inTree = inTree
	}
}
