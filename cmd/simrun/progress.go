package main

import (
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"
)

const (
	// progressDelay spares quick commands the flicker of a bar.
	progressDelay = 500 * time.Millisecond
	progressSteps = 1000
)

// progress is a bar with the time left. It shows only on a terminal, and only
// once the work has proved long.
type progress struct {
	mu    sync.Mutex
	began time.Time
	// bar is nil if there is nothing to draw on, or no more to draw.
	bar   *progressbar.ProgressBar
	shown bool
}

func newProgress(cmd *cobra.Command, label string) *progress {
	out, ok := cmd.ErrOrStderr().(*os.File)
	if !ok || !term.IsTerminal(int(out.Fd())) || os.Getenv("TERM") == "dumb" {
		return &progress{}
	}
	return &progress{began: time.Now(), bar: progressbar.NewOptions(progressSteps,
		progressbar.OptionSetWriter(out),
		progressbar.OptionSetDescription(label),
		progressbar.OptionSetWidth(30),
		progressbar.OptionSetPredictTime(true),
		progressbar.OptionThrottle(100*time.Millisecond),
	)}
}

// set says how much is done, from 0 to 1. Any goroutine may call it.
func (p *progress) set(fraction float64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar != nil && time.Since(p.began) >= progressDelay {
		p.shown = true
		// A bar that cannot be drawn is no reason to stop the work.
		_ = p.bar.Set(min(max(int(fraction*progressSteps), 0), progressSteps-1))
	}
}

// done erases the bar. Call it before printing anything else.
func (p *progress) done() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar != nil && p.shown {
		_ = p.bar.Clear()
	}
	p.bar = nil
}
