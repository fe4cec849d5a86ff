// Package ring is a first-in, first-out queue that reuses its memory.
package ring

// Queue holds values in order of arrival. The zero value is empty.
type Queue[T any] struct {
	items      []T // the length is 0 or a power of two
	head, size int
}

// Len returns the number of values waiting.
func (q *Queue[T]) Len() int { return q.size }

// Push adds a value at the back.
func (q *Queue[T]) Push(v T) {
	if q.size == len(q.items) {
		grown := make([]T, max(4, 2*q.size))
		copy(grown[copy(grown, q.items[q.head:]):], q.items[:q.head])
		q.items, q.head = grown, 0
	}
	q.items[(q.head+q.size)&(len(q.items)-1)] = v
	q.size++
}

// Front returns the oldest value. The queue must not be empty.
func (q *Queue[T]) Front() T { return q.items[q.head] }

// Pop removes and returns the oldest value. The queue must not be empty.
func (q *Queue[T]) Pop() T {
	var zero T
	v := q.items[q.head]
	q.items[q.head] = zero
	q.head = (q.head + 1) & (len(q.items) - 1)
	q.size--
	return v
}
