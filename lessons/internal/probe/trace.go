package probe

import (
	"os"
	"reflect"
	"strconv"
	"sync/atomic"
)

const (
	maxCalls = 10_000
	maxShown = 200 // characters of one argument or result
)

type trace struct {
	function atomic.Int64 // the one being traced, or 0
	calls    atomic.Int64
}

// Trace starts to record the calls of a function, or stops if given 0.
func Trace(function int) {
	run.trace.function.Store(int64(function))
	run.trace.calls.Store(0)
}

// Tracing reports whether a function's calls are being recorded.
func Tracing(function int) bool { return run.trace.function.Load() == int64(function) }

// Call records a call. The caller defers what it returns, with pointers to
// the results.
func Call(arguments ...any) func(results ...any) {
	if run.trace.calls.Add(1) > maxCalls {
		Emit("calls", maxCalls)
		os.Exit(3)
	}
	Emit("call", 0, show(arguments)...)
	return func(results ...any) {
		if unwinding() {
			Emit("return", 0, "panic")
			return
		}
		for i, pointer := range results {
			results[i] = reflect.ValueOf(pointer).Elem().Interface()
		}
		Emit("return", 0, show(results)...)
	}
}

func show(values []any) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		if text, ok := value.(string); ok {
			texts[i] = strconv.Quote(text[:min(len(text), 4*maxShown)])
		} else {
			texts[i] = string(describe(nil, reflect.ValueOf(value), 0))
		}
		if chars := []rune(texts[i]); len(chars) > maxShown {
			texts[i] = string(chars[:maxShown]) + "…"
		}
	}
	return texts
}
