// Package prefetch asks the CPU to load memory before it is needed.
//
// A send touches some thirty small objects, one after another. In a fleet they
// have left the CPU's caches since the process last sent, and the waits add up.
// If their addresses are known ahead, they can all load at once.
//
// It loads into the second cache, as the first is too small to hold that much.
//
// It is only a hint. An address that is out of date does no harm, and no result
// depends on this package.
package prefetch

import "unsafe"

const lineBytes = 64

// Lines lists the cache lines of some objects. It never outgrows its capacity.
type Lines []uintptr

// Lister is an object that knows what a healthy send touches through it.
type Lister interface {
	ListLines(*Lines)
}

// Add lists the lines that hold a value. Neighbours that are added in order share one.
func Add[T any](l *Lines, value *T) {
	first := uintptr(unsafe.Pointer(value))
	for line := first &^ (lineBytes - 1); line < first+unsafe.Sizeof(*value); line += lineBytes {
		if n := len(*l); n < cap(*l) && (n == 0 || (*l)[n-1] != line) {
			*l = append(*l, line)
		}
	}
}

// AddAll is Add for each element of a slice.
func AddAll[T any](l *Lines, values []T) {
	for i := 0; i < len(values) && len(*l) < cap(*l); i++ {
		Add(l, &values[i])
	}
}

// AddListed adds what an object lists, if it is a Lister.
func AddListed[T any](l *Lines, object T) {
	if lister, ok := any(object).(Lister); ok {
		lister.ListLines(l)
	}
}

// Fetch starts to load the lines, and does not wait for them.
func (l Lines) Fetch() {
	if len(l) > 0 {
		fetchLines(&l[0], len(l))
	}
}

// Fetch starts to load a value.
func Fetch[T any](value *T) { fetchBytes(unsafe.Pointer(value), unsafe.Sizeof(*value)) }
