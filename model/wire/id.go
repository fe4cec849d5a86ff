package wire

import (
	"encoding/binary"
	"encoding/hex"
	"hash/fnv"
	"net/netip"
	"strconv"
	"strings"
)

// UniqueKey is a message's UNIQ_KEY, which clients call its message id. Brokers
// index messages by it, and read the time in it to narrow a search.
type UniqueKey struct {
	Host netip.Addr
	PID  uint16
	// Loader tells apart the clients of one process.
	Loader uint32
	// Millis counts from the start of the local month.
	Millis  uint32
	Counter uint16
}

// String returns the key as it is written.
func (k UniqueKey) String() string {
	var room [26]byte
	be := binary.BigEndian
	raw := be.AppendUint16(appendHost(room[:0], k.Host), k.PID)
	raw = be.AppendUint16(be.AppendUint32(be.AppendUint32(raw, k.Loader), k.Millis), k.Counter)
	return string(appendHex(make([]byte, 0, 2*len(room)), raw))
}

// ownKeyMark begins the keys of simulated messages: 127.0.0.1, then "sr". The
// place in the batch and the MessageID follow.
const ownKeyMark = "7F0000017372"

func appendOwnKey(dst []byte, id uint64, index int) []byte {
	var room [10]byte
	raw := binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint16(room[:0], uint16(index)), id)
	return appendHex(append(dst, ownKeyMark...), raw)
}

// foreignBit keeps the ids of other clients' messages apart from simrun's own.
const foreignBit = 1 << 63

// messageID is the id that simrun put in a key, or else a hash of the key.
// No key gives 0: nothing then tells a retry from a new message.
func messageID(key string) uint64 {
	if key == "" {
		return 0
	}
	if digits, own := strings.CutPrefix(key, ownKeyMark+"0000"); own && len(digits) == 16 {
		if id, err := strconv.ParseUint(digits, 16, 64); err == nil {
			return id
		}
	}
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(key)) // a hash never fails
	return hash.Sum64() | foreignBit
}

// OffsetID is the msgId of a broker's reply: where a message is stored.
type OffsetID struct {
	Broker netip.AddrPort
	// Offset counts bytes of the commit log.
	Offset int64
}

// ParseOffsetID reads one offset id. A batch's reply joins several by commas.
func ParseOffsetID(text string) (OffsetID, bool) {
	const tail = 4 + 8 // the port and the offset
	raw, err := hex.DecodeString(text)
	if err != nil || len(raw) < tail {
		return OffsetID{}, false
	}
	host, ok := netip.AddrFromSlice(raw[:len(raw)-tail])
	raw = raw[len(raw)-tail:]
	port := uint16(binary.BigEndian.Uint32(raw))
	return OffsetID{netip.AddrPortFrom(host, port), int64(binary.BigEndian.Uint64(raw[4:]))}, ok
}

func (id OffsetID) append(dst []byte) []byte {
	var room [28]byte
	raw := binary.BigEndian.AppendUint32(appendHost(room[:0], id.Broker.Addr()), uint32(id.Broker.Port()))
	return appendHex(dst, binary.BigEndian.AppendUint64(raw, uint64(id.Offset)))
}

// appendHost appends 4 or 16 bytes. No address at all is written as 0.0.0.0.
func appendHost(dst []byte, host netip.Addr) []byte {
	if host = host.Unmap(); host.Is6() {
		raw := host.As16()
		return append(dst, raw[:]...)
	}
	var raw [4]byte
	if host.IsValid() {
		raw = host.As4()
	}
	return append(dst, raw[:]...)
}

func appendHex(dst, raw []byte) []byte {
	for _, b := range raw {
		dst = append(dst, upperHex[b>>4], upperHex[b&15])
	}
	return dst
}
