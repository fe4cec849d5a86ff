package loop

// Process is a group of timers that can be frozen or killed together, as the
// threads of an operating-system process can.
type Process struct {
	loop    *Loop
	life    uint32
	freezes int
	held    []*Timer
}

// NewProcess returns a running process with no timers.
func (l *Loop) NewProcess() *Process { return &Process{loop: l} }

// NewTimer returns a stopped timer of the process's present life.
func (p *Process) NewTimer(fire func()) *Timer {
	return &Timer{loop: p.loop, owner: function(fire), process: p, life: p.life}
}

// Kill silences every timer made so far, for good. Later ones work.
func (p *Process) Kill() { p.life++ }

// Frozen reports whether a Freeze is waiting for its Thaw.
func (p *Process) Frozen() bool { return p.freezes > 0 }

// Freeze holds back timers as they fall due. Freezes nest.
func (p *Process) Freeze() { p.freezes++ }

// Thaw undoes one Freeze. After the last, the held timers fire in order.
func (p *Process) Thaw() {
	if p.freezes--; p.freezes > 0 {
		return
	}
	for _, t := range p.held {
		if t.slot == held {
			t.Set(p.loop.now)
		}
	}
	p.held = nil
}

// admit reports whether a due timer may fire now.
func (p *Process) admit(t *Timer) bool {
	if t.life != p.life {
		return false
	}
	if p.freezes > 0 {
		t.slot = held
		p.held = append(p.held, t)
		return false
	}
	return true
}
