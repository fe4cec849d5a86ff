package remoting

// table holds the calls in flight by opaque (Java's responseTable). A call sits
// in the slot that the low bits of its opaque name, and an opaque whose slot is
// taken is skipped, so a lookup is one index.
type table struct {
	slots []*Call // the length is 0 or a power of two
	size  int
	last  int32
}

const leastSlots = 16

// next returns an opaque that is not in use.
func (t *table) next() int32 {
	if 2*t.size >= len(t.slots) {
		old := t.slots
		t.slots = make([]*Call, max(leastSlots, 2*len(old)))
		for _, call := range old {
			if call != nil {
				*t.slot(call.Request.Opaque) = call
			}
		}
	}
	for t.last++; *t.slot(t.last) != nil; {
		t.last++
	}
	return t.last
}

func (t *table) slot(opaque int32) **Call { return &t.slots[int(opaque)&(len(t.slots)-1)] }

func (t *table) add(call *Call) {
	call.Request.Opaque = t.next()
	*t.slot(call.Request.Opaque) = call
	t.size++
}

func (t *table) find(opaque int32) *Call {
	if t.size > 0 {
		if call := *t.slot(opaque); call != nil && call.Request.Opaque == opaque {
			return call
		}
	}
	return nil
}

func (t *table) remove(call *Call) {
	*t.slot(call.Request.Opaque) = nil
	t.size--
}

// matching lists the calls that pass a test.
func (t *table) matching(test func(*Call) bool) []*Call {
	var calls []*Call
	if t.size > 0 {
		for _, call := range t.slots {
			if call != nil && test(call) {
				calls = append(calls, call)
			}
		}
	}
	return calls
}
