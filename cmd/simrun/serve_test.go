//go:build unix

package main

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// A script cannot read a running command's output, so this story is told in Go.
func TestServeTakesSendsAndReportsOnCtrlC(t *testing.T) {
	t.Parallel()
	server := exec.CommandContext(t.Context(), "simrun", "serve", "-", "--listen", "127.0.0.1:0", "--for", "2m", "--no-report", "--lang", "en")
	server.Stdin = strings.NewReader("{duration: 1m, cluster: {brokers: [{name: broker-a}]}, producers: [{name: unused}]}")
	pipe, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	stdout := bufio.NewReader(pipe)
	first, _ := stdout.ReadString('\n')
	addr, ok := strings.CutPrefix(strings.TrimSpace(first), "NAMESRV_ADDR=")
	if !ok {
		t.Fatalf("the first line is %q", first)
	}

	sent, err := exec.Command("simrun", "send", "--namesrv", addr, "--topic", "refunds", "--count", "17", "--set", "sendMsgTimeout=1m").CombinedOutput()
	if err != nil || strings.Count(string(sent), "SEND_OK  broker-a/") != 17 {
		t.Errorf("send ended with %v:\n%s", err, sent)
	}

	if err := server.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	report, _ := io.ReadAll(stdout)
	if err := server.Wait(); err != nil || !strings.Contains(string(report), "refunds") || !strings.Contains(string(report), "17") {
		t.Errorf("serve ended with %v:\n%s", err, report)
	}
}
