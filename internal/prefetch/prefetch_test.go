package prefetch

import (
	"slices"
	"testing"
	"unsafe"
)

// block is a size that Go allocates at the start of a line.
type block [4][lineBytes]byte

var kept = new(block)

func (b *block) ListLines(l *Lines) { Add(l, &b[3]) }

func numbers(l Lines) (lines []uintptr) {
	for _, line := range l {
		lines = append(lines, (line-uintptr(unsafe.Pointer(kept)))/lineBytes)
	}
	return lines
}

func TestNeighboursShareALine(t *testing.T) {
	l := make(Lines, 0, 8)
	AddAll(&l, kept[0][:])
	Add(&l, &kept[1][63])
	AddListed(&l, kept)
	AddListed(&l, "no Lister")
	if got := numbers(l); !slices.Equal(got, []uintptr{0, 1, 3}) {
		t.Errorf("got lines %v", got)
	}
}

func TestAFullListTakesNoMore(t *testing.T) {
	l := make(Lines, 0, 2)
	if Add(&l, kept); !slices.Equal(numbers(l), []uintptr{0, 1}) {
		t.Errorf("got lines %v", numbers(l))
	}
}

func TestFetchingChangesNothingAndTakesAnyAddress(t *testing.T) {
	kept[2][0] = 7
	before := *kept
	Fetch(kept)
	Fetch[block](nil)
	Lines{0, 1, ^uintptr(0)}.Fetch()
	Lines(nil).Fetch()
	if *kept != before {
		t.Error("the value changed")
	}
}
