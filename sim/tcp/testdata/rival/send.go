package main

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	rocketmq "github.com/apache/rocketmq-client-go/v2"
	"github.com/apache/rocketmq-client-go/v2/primitive"
	official "github.com/apache/rocketmq-client-go/v2/producer"
	"github.com/apache/rocketmq-client-go/v2/rlog"
	"golang.org/x/sync/errgroup"

	"example.com/simrun/sim/tcp/producer"
)

const topic, tags, key = "orders", "paid", "order-1001"

var body = make([]byte, 128)

// rate calls work over and over from that many goroutines.
func rate(goroutines int, work func() error) func(time.Duration) (float64, error) {
	return func(turn time.Duration) (float64, error) {
		var done atomic.Int64
		var over atomic.Bool
		var workers errgroup.Group
		start := time.Now()
		time.AfterFunc(turn, func() { over.Store(true) })
		for range goroutines {
			workers.Go(func() (err error) {
				for more := true; more; more = err == nil && !over.Load() {
					err = work()
					done.Add(1)
				}
				return err
			})
		}
		err := workers.Wait()
		return float64(done.Load()) / time.Since(start).Seconds(), err
	}
}

// sendContests starts both producers, against one simrun serve.
func sendContests() (contests []contest, stop func(), err error) {
	addr, stopServing, err := serve()
	if err != nil {
		return nil, nil, err
	}
	defer func() {
		if err != nil {
			stopServing()
		}
	}()
	ctx := context.Background()
	rlog.SetLogLevel("fatal")
	theirs, err := rocketmq.NewProducer(official.WithNsResolver(primitive.NewPassthroughResolver([]string{addr})))
	if err == nil {
		err = theirs.Start()
	}
	if err != nil {
		return nil, nil, err
	}
	ours, err := producer.New(producer.Config{NameServers: []string{addr}})
	if err != nil {
		return nil, nil, err
	}
	sendOurs := func() error {
		_, err := ours.Send(ctx, producer.Message{Topic: topic, Body: body, Tags: tags, Keys: []string{key}})
		return err
	}
	sendTheirs := func() error {
		_, err := theirs.SendSync(ctx, primitive.NewMessage(topic, body).WithTag(tags).WithKeys([]string{key}))
		return err
	}
	for _, goroutines := range []int{1, 4, 32} {
		name := fmt.Sprintf("sync sends, %d at a time, against the official client", goroutines)
		contests = append(contests, contest{name, rate(goroutines, sendOurs), rate(goroutines, sendTheirs)})
	}
	return contests, stopServing, nil
}

// instant has brokers that take no time, so that the clients set the pace.
const instant = `
duration: 1h
cluster: {brokers: [{name: broker-a, latency: 0ms}, {name: broker-b, latency: 0ms}]}
producers: [{name: unused}]
`

// serve builds simrun, and runs its serve command as a process of its own.
func serve() (addr string, stop func(), err error) {
	dir, err := os.MkdirTemp("", "rival")
	if err != nil {
		return "", nil, err
	}
	binary := filepath.Join(dir, "simrun.exe")
	server := exec.Command(binary, "serve", "-", "--listen", "127.0.0.1:0", "--no-report", "--for", "1h")
	stop = func() {
		if server.Process != nil {
			_ = server.Process.Kill()
			_ = server.Wait()
		}
		_ = os.RemoveAll(dir)
	}
	if output, err := exec.Command("go", "build", "-C", "../../../..", "-o", binary, "./cmd/simrun").CombinedOutput(); err != nil {
		stop()
		return "", nil, fmt.Errorf("building simrun: %w\n%s", err, output)
	}
	server.Stdin = strings.NewReader(instant)
	stdout, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err == nil {
		addr, err = bufio.NewReader(stdout).ReadString('\n')
	}
	if err != nil {
		stop()
		return "", nil, fmt.Errorf("starting simrun serve: %w", err)
	}
	return strings.TrimPrefix(strings.TrimSpace(addr), "NAMESRV_ADDR="), stop, nil
}
