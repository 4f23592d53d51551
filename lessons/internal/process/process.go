// Package process runs programs within limits, and leaves none of their
// children behind.
package process

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"lectern/lessons/internal/outcome"
)

const (
	lookEvery = 10 * time.Millisecond
	// traceWait is how long a program may take to print its stack before it is killed.
	traceWait = 2 * time.Second
	// overflowWait is how long the runtime may take to walk a full stack for its report.
	overflowWait = 20 * time.Second
	// maxReport bounds the probe's own files: 10,000 calls with long arguments.
	maxReport = 64 << 20
)

// Command prepares a tool that ends, with its children, when the context does.
func Command(ctx context.Context, path string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, path, args...)
	isolate(cmd)
	cmd.Cancel = func() error { return killGroup(cmd.Process) }
	cmd.WaitDelay = time.Second
	return cmd
}

// A Spec describes one run of an assembled program.
type Spec struct {
	Binary  string
	Program int    // within a shared binary
	Dir     string // a new folder for the run's streams
	Work    string // its working folder
	Stack   int
	MayFork bool // it could start processes of its own
	Limit   func(step int) time.Duration
}

// Run runs a program to its end or to a limit. Its streams are files, so the
// probe can mark places in them and a lingering child holds no pipe open.
func Run(ctx context.Context, spec Spec) (outcome.Run, error) {
	w := &watcher{limit: spec.Limit}
	for name, stream := range map[string]**os.File{"stdout": &w.stdout, "stderr": &w.stderr, "events": &w.events, "log": &w.log} {
		f, err := os.OpenFile(filepath.Join(spec.Dir, name), os.O_RDWR|os.O_CREATE|os.O_TRUNC|os.O_APPEND, 0o600)
		if err != nil {
			return outcome.Run{}, err
		}
		defer f.Close()
		*stream = f
	}
	cmd := exec.Command(spec.Binary)
	cmd.Args, cmd.Dir, cmd.Env = []string{"lesson"}, spec.Work, environment(spec)
	cmd.Stdout, cmd.Stderr = w.stdout, w.stderr
	isolate(cmd)
	// Linux signals the child when the thread that started it ends.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if err := cmd.Start(); err != nil {
		return outcome.Run{}, fmt.Errorf("starting a lesson's program: %w", err)
	}
	family := adopt(cmd.Process, spec.MayFork)
	ended := make(chan struct{})
	go func() {
		_ = cmd.Wait() // the status is read below
		close(ended)
	}()
	var run outcome.Run
	if run.Stop = w.watch(ctx, family, ended); run.Stop == outcome.TimeLimit {
		run.Limit = spec.Limit(w.step).String()
	}
	if run.Stop == outcome.TimeLimit && family.askForTrace() {
		select {
		case <-ended:
		case <-time.After(traceWait):
		}
	}
	family.kill()
	<-ended
	run.Status = cmd.ProcessState.ExitCode()
	run.Stdout, run.Stderr = contents(w.stdout, 0), contents(w.stderr, 0)
	run.Events, run.Log = contents(w.events, 0), contents(w.log, 0)
	return run, ctx.Err()
}

// environment holds only what programs need to find things, since nothing in
// it is part of the cache key.
func environment(spec Spec) []string {
	env := []string{
		fmt.Sprintf("LECTERN_PROBE=%d %d %s", spec.Program, spec.Stack, spec.Dir),
		"GOMEMLIMIT=900MiB", // garbage does not count against the limit
		"TZ=UTC", "TMPDIR=" + spec.Dir, "TMP=" + spec.Dir,
	}
	for _, name := range []string{"PATH", "HOME", "USERPROFILE", "SYSTEMROOT", "PATHEXT"} {
		if value, ok := os.LookupEnv(name); ok {
			env = append(env, name+"="+value)
		}
	}
	return env
}

type watcher struct {
	stdout, stderr, events, log *os.File
	limit                       func(step int) time.Duration

	read    int64 // of events
	step    int
	printed int64 // before this step
}

// watch returns the limit that was reached, or "" when the program or the context ends.
func (w *watcher) watch(ctx context.Context, family family, ended <-chan struct{}) outcome.Kind {
	ticker := time.NewTicker(lookEvery)
	defer ticker.Stop()
	for began := time.Now(); ; {
		select {
		case <-ended:
			return ""
		case <-ctx.Done():
			return ""
		case <-ticker.C:
		}
		// Sizes come first: a step that began since then only makes them look smaller.
		printed := size(w.stdout) + size(w.stderr)
		if w.advance() {
			began = time.Now()
		}
		switch {
		case printed-w.printed > outcome.MaxOutput+crashReport || size(w.log) > outcome.MaxOutput || w.read > maxReport:
			return outcome.OutputLimit
		case family.memory() > outcome.MaxMemory:
			return outcome.MemoryLimit
		case time.Since(began) > w.limit(w.step) && (time.Since(began) > w.limit(w.step)+overflowWait || !w.overflowing()):
			return outcome.TimeLimit
		}
	}
}

// crashReport is room for the runtime's stack trace, which is not the cell's output.
const crashReport = 64 << 10

func (w *watcher) overflowing() bool {
	return strings.Contains(contents(w.stderr, max(size(w.stderr)-crashReport, 0)), "runtime: goroutine stack exceeds")
}

// advance reads new events, and reports whether a step began.
func (w *watcher) advance() (began bool) {
	text := contents(w.events, w.read)
	text = text[:strings.LastIndexByte(text, '\n')+1]
	w.read += int64(len(text))
	for _, e := range outcome.Events(text) {
		if e.Kind == "step" {
			w.step, began = e.Number, true
			if w.printed = int64(e.Stdout + e.Stderr); e.Stdout < 0 || e.Stderr < 0 {
				w.printed = size(w.stdout) + size(w.stderr)
			}
		}
	}
	return began
}

func size(f *os.File) int64 {
	info, err := f.Stat()
	if err != nil {
		return 0
	}
	return info.Size()
}

func contents(f *os.File, from int64) string {
	var b strings.Builder
	if n := min(size(f)-from, 4*maxReport); n > 0 {
		b.Grow(int(n))
		_, _ = io.Copy(&b, io.NewSectionReader(f, from, n))
	}
	return b.String()
}
