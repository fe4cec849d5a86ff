package jar

import (
	"encoding/binary"
	"math"
)

// simrun writes frames of calls to the JVM's stdin, and reads one reply to each
// frame from its stdout. Only a frame's last call has a result, so calls
// without one wait for the next that has.
//
//	frame = length, calls
//	call  = kind (1 byte), producer, time in ms (8 bytes), arguments
//	reply = kind (1 byte), length, body
//
// Numbers are big-endian, and of 4 bytes unless said otherwise. A string or a
// list begins with its length.

// greeting is the line after which stdout holds replies.
const greeting = "simrun bridge\n"

// call is a kind of call. Bridge.java knows them by these numbers.
type call byte

const (
	callHello         call = iota // → showsTable, idleWhenOff
	callCreate                    // enabled, latencyMax, notAvailableDuration
	callInstall                   // list, topic, runs of queues, queue data, broker data
	callRelease                   // list
	callSelect                    // thread, list, last, reset → broker, queue, slot, forgotten brokers
	callUpdate                    // broker, latency, isolate, reachable → startTimestamp
	callNote                      // the same, without a result
	callTracked                   // → brokers
	callMarkReachable             // broker → startTimestamp
	callRemove                    // broker
	callForgetAll                 // ends a run
)

// The kinds of reply. Link.java knows them by these numbers.
const (
	replyDone       = iota // the result
	replyNeedsDraws        // producer, thread, purpose; simrun sends a frame of random values, and reads on
	replyThrew             // an exception and its stack
	replyLacksClass        // the class or member that is missing
	replyUnfit             // why the jar is not a client that the bridge knows
)

// frame is a frame being written. It begins with room for its length.
type frame []byte

func (f *frame) reset() *frame {
	*f = append((*f)[:0], 0, 0, 0, 0)
	return f
}

func (f *frame) sealed() []byte {
	binary.BigEndian.PutUint32(*f, uint32(len(*f)-4))
	return *f
}

func (f *frame) call(kind call, producer int, nowMillis int64) *frame {
	*f = append(*f, byte(kind))
	return f.int(producer).long(nowMillis)
}

func (f *frame) int(n int) *frame {
	*f = binary.BigEndian.AppendUint32(*f, uint32(n))
	return f
}

func (f *frame) long(n int64) *frame {
	*f = binary.BigEndian.AppendUint64(*f, uint64(n))
	return f
}

func (f *frame) bool(b bool) *frame {
	var value byte
	if b {
		value = 1
	}
	*f = append(*f, value)
	return f
}

func (f *frame) string(s string) *frame {
	f.int(len(s))
	*f = append(*f, s...)
	return f
}

// longs writes nil as a length of -1.
func (f *frame) longs(values []int64) *frame {
	if values == nil {
		return f.int(-1)
	}
	f.int(len(values))
	for _, v := range values {
		f.long(v)
	}
	return f
}

// result is the body of a reply being read. Past its end it reads zeros, so the
// result of a failed call needs no care.
type result []byte

func (r *result) take(n int) []byte {
	taken := (*r)[:min(n, len(*r))]
	*r = (*r)[len(taken):]
	return taken
}

func (r *result) unsigned(size int) (n uint64) {
	for _, b := range r.take(size) {
		n = n<<8 | uint64(b)
	}
	return n
}

func (r *result) bool() bool     { return r.unsigned(1) != 0 }
func (r *result) int() int       { return int(int32(r.unsigned(4))) }
func (r *result) long() int64    { return int64(r.unsigned(8)) }
func (r *result) string() string { return string(r.take(int(r.unsigned(4) & math.MaxInt32))) }

func (r *result) strings() (all []string) {
	for n := r.int(); n > 0 && len(*r) > 0; n-- {
		all = append(all, r.string())
	}
	return all
}
