package cluster

import (
	"bytes"
	"errors"
	"net"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"example.com/simrun/model/protocol"
	"example.com/simrun/model/wire"
)

// These tests measure the whole process, so none of them runs in parallel.

func TestABadFrameClosesItsOwnConnectionAlone(t *testing.T) {
	c := start(t, Config{})
	addr := brokerA(t, c)
	bystander := dial(t, addr)
	for _, bad := range []string{
		"\x01\x00\x00\x00", "\x00\x00\x00\x00", "\xff\xff\xff\xff", "GET / HTTP/1.1\r\n\r\n", "\x16\x03\x01\x02\x00",
		"\x00\x00\x10\x00\x09\x00\x00\x00", "\x00\x00\x00\x07\x00\x00\x00\x03{x}",
	} {
		culprit := dial(t, addr)
		culprit.write([]byte(bad))
		culprit.isHungUpOn()
		bystander.gets(protocol.Success, send(1))
	}
	truncated := dial(t, addr)
	truncated.write(truncated.encode(send(100))[:50])
	must(t, truncated.Conn.(*net.TCPConn).CloseWrite())
	truncated.isHungUpOn()
	bystander.gets(protocol.Success, send(1))
}

func TestABadRequestIsAnsweredAndTheConnectionKept(t *testing.T) {
	c := start(t, Config{})
	for _, addr := range []string{c.NameServers()[0], brokerA(t, c)} {
		conn := dial(t, addr)
		conn.gets(protocol.NotSupported, protocol.Command{Code: 9999})
		fieldless, err := (&wire.Frame{Code: protocol.SendMessageV2, Opaque: 7}).Append(nil)
		must(t, err)
		conn.write(fieldless)
		if reply := conn.reply(); reply.Code != protocol.SystemError || reply.Opaque != 7 {
			t.Errorf("a send without fields got %+v", reply)
		}
		conn.gets(protocol.NotSupported, protocol.Command{Code: 9999})
	}
}

func TestPropertiesTooLongToStoreAreIllegal(t *testing.T) {
	request := send(1)
	request.Message.Items = []protocol.Item{{Body: []byte("x"), Properties: map[string]string{"note": strings.Repeat("n", 1<<15)}}}
	dial(t, brokerA(t, start(t, Config{}))).gets(protocol.MessageIllegal, request)
}

func TestFramesMayArriveInAnyPieces(t *testing.T) {
	conn := dial(t, brokerA(t, start(t, Config{})))
	var stream []byte
	for opaque := range int32(3) {
		request := send(10)
		request.Opaque = opaque
		stream = append(stream, conn.encode(request)...)
	}
	for size := 1; len(stream) > 0; size += 2 {
		n := min(size, len(stream))
		conn.write(stream[:n])
		stream = stream[n:]
		time.Sleep(time.Millisecond)
	}
	for range 3 {
		if reply := conn.reply(); reply.Code != protocol.Success {
			t.Errorf("got %+v", reply)
		}
	}
}

func heapInUse() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestAClaimedLengthAllocatesNothing(t *testing.T) {
	addr := start(t, Config{}).NameServers()[0]
	before := heapInUse()
	for range 20 {
		// Once the lookup is answered, the claim behind it has been read too.
		conn := dial(t, addr)
		conn.write(append(conn.encode(lookup("orders")), "\x00\xff\xff\x00\x00\xff\x00\x00{"...))
		conn.reply()
	}
	if grown := heapInUse() - before; grown > 2<<20 {
		t.Errorf("20 claims of 16 MiB took %d bytes", grown)
	}
}

func TestAClientThatStopsReadingIsNotReadFromEither(t *testing.T) {
	addr := start(t, Config{}).NameServers()[0]
	before := heapInUse()
	deaf := dial(t, addr)
	requests := bytes.Repeat(deaf.encode(lookup("orders")), 100)
	for written := 0; ; written += len(requests) {
		if written > 256<<20 {
			t.Fatal("the server reads on and on")
		}
		must(t, deaf.SetWriteDeadline(time.Now().Add(500*time.Millisecond)))
		_, err := deaf.Write(requests)
		if errors.Is(err, os.ErrDeadlineExceeded) {
			break
		}
		must(t, err)
	}
	dial(t, addr).gets(protocol.Success, lookup("orders"))
	if grown := heapInUse() - before; grown > 4<<20 {
		t.Errorf("the unread replies take %d bytes", grown)
	}
}

// footprint counts goroutines and, where the system shows them, open files.
func footprint() (goroutines, files int) {
	entries, _ := os.ReadDir("/proc/self/fd")
	return runtime.NumGoroutine(), len(entries)
}

func shrinksTo(t *testing.T, goroutines, files int) {
	t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(10 * time.Millisecond) {
		g, f := footprint()
		if g <= goroutines && f <= files {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("%d goroutines and %d files are left, where there were %d and %d", g, f, goroutines, files)
		}
	}
}

func TestNothingLeaksWhen500ClientsComeAndGo(t *testing.T) {
	start(t, Config{}).Close() // the runtime opens its poller on first use
	goroutinesBefore, filesBefore := footprint()
	c := start(t, Config{})
	addr := brokerA(t, c)
	goroutines, files := footprint()
	for _, fault := range []string{"slow, latency: 10ms", "freeze", "blackhole", "partition, repliesOnly: true", "stall"} {
		end, err := c.Inject("{target: broker-a, kind: " + fault + "}")
		must(t, err)
		clients := make([]*client, 100)
		for i := range clients {
			clients[i] = dial(t, addr)
			request := clients[i].encode(send(100))
			clients[i].write([][]byte{request, request[:20], []byte("garbage!"), nil}[i%4])
		}
		for i, leaving := range clients {
			must(t, leaving.Conn.(*net.TCPConn).SetLinger(i%3-1))
			must(t, leaving.Close())
		}
		end()
		// Connections are accepted in order, so this one comes after them all.
		last := dial(t, addr)
		last.gets(protocol.NotSupported, protocol.Command{Code: 9999})
		must(t, last.Close())
		shrinksTo(t, goroutines, files)
	}
	c.Close()
	shrinksTo(t, goroutinesBefore, filesBefore+1) // the lookup's connection is the test's
}
