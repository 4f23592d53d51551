// Package probe is linked into every program that Lectern assembles, in the
// build and in the browser. It reports the program's progress to a file of its
// own, so that nothing a cell prints can pass for a result.
//
// An event is a line of tab-separated fields: its kind, the sizes of standard
// output and standard error so far, a number, and any quoted strings.
package probe

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"sync"
)

// A program is one run, so its state is the process's.
var run = attach() //nolint:gochecknoglobals

type state struct {
	dir            string
	program        int
	events         *os.File
	stdout, stderr *os.File // as they were before any cell could replace them

	mutex   sync.Mutex
	mains   int
	watched map[int]watch
	trace   trace
}

// attach reads "PROGRAM STACK DIR" from the environment and hides it again.
func attach() *state {
	s := &state{stdout: os.Stdout, stderr: os.Stderr, watched: map[int]watch{}}
	fields := strings.SplitN(os.Getenv("LECTERN_PROBE"), " ", 3)
	if len(fields) < 3 {
		return s
	}
	_ = os.Unsetenv("LECTERN_PROBE")
	s.program, _ = strconv.Atoi(fields[0])
	stack, _ := strconv.Atoi(fields[1])
	debug.SetMaxStack(stack)
	s.dir = fields[2]
	s.events = s.open("events")
	return s
}

func (s *state) open(name string) *os.File {
	f, err := os.OpenFile(s.dir+"/"+name, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		panic(err)
	}
	return f
}

// Log opens the file that takes the testing package's own output.
func Log() *os.File { return run.open("log") }

// Program says which program of a shared binary is to run.
func Program() int { return run.program }

// Emit reports an event.
func Emit(kind string, number int, texts ...string) {
	line := fmt.Appendf(nil, "%s\t%d\t%d\t%d", kind, size(run.stdout), size(run.stderr), number)
	for _, text := range texts {
		line = strconv.AppendQuote(append(line, '\t'), text)
	}
	// A lost event fails the run, which then lacks its "done".
	if _, err := run.events.Write(append(line, '\n')); err != nil {
		os.Exit(3)
	}
}

// size is -1 for a stream that a cell has closed.
func size(f *os.File) int64 {
	info, err := f.Stat()
	if err != nil {
		return -1
	}
	return info.Size()
}

// Step starts a stretch of a cell. It has a result so that it can stand among
// package-level initialisers.
func Step(number int) bool {
	Emit("step", number)
	return true
}

// Value reports an inline value.
func Value(value any) { Emit("value", 0, fmt.Sprintf("%v", value)) }

// Main is deferred by main, as "defer Main()()", to tell a return from an exit.
func Main() func() {
	run.mains++
	return func() {
		if run.mains--; run.mains == 0 && !unwinding() {
			Emit("done", 0)
		}
	}
}

// Exit stands in for os.Exit, to record the line that called it.
func Exit(code int) {
	_, file, line, _ := runtime.Caller(1)
	Emit("exit", line, file)
	os.Exit(code)
}

// unwinding reports whether the deferred function that calls it is being run
// by a panic or by runtime.Goexit.
func unwinding() bool {
	var callers [1]uintptr
	runtime.Callers(3, callers[:])
	frame, _ := runtime.CallersFrames(callers[:]).Next()
	return frame.Function == "runtime.gopanic" || frame.Function == "runtime.Goexit"
}
