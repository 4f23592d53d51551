//go:build unix

package process

import (
	"os"
	"syscall"
)

// A family is a program and its children: a process group.
type family struct{ leader *os.Process }

func adopt(leader *os.Process) family { return family{leader} }

func killGroup(leader *os.Process) error { return syscall.Kill(-leader.Pid, syscall.SIGKILL) }

func (f family) kill() { _ = killGroup(f.leader) }

// askForTrace makes the Go runtime print where it is and exit.
func (f family) askForTrace() bool { return f.leader.Signal(syscall.SIGQUIT) == nil }
