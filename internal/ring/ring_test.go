package ring

import (
	"math/rand/v2"
	"testing"
)

func TestQueueKeepsOrderAsItGrowsAndWraps(t *testing.T) {
	var q Queue[int]
	draws := rand.New(rand.NewPCG(1, 1))
	pushed, popped := 0, 0
	for range 5000 {
		if q.Len() == 0 || draws.IntN(5) < 3 {
			q.Push(pushed)
			pushed++
			continue
		}
		if front, got := q.Front(), q.Pop(); front != popped || got != popped {
			t.Fatalf("front %d and pop %d, want %d", front, got, popped)
		}
		popped++
	}
	if q.Len() != pushed-popped {
		t.Errorf("length %d, want %d", q.Len(), pushed-popped)
	}
}
