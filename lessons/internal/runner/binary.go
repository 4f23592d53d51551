package runner

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"lectern/lessons/internal/assembly"
	"lectern/lessons/internal/outcome"
	"lectern/lessons/internal/process"
	"lectern/lessons/internal/toolchain"
)

// A browser's stack is counted in calls and Go's in bytes. An exercise starts
// with a stack that holds at most about 20,000 of the smallest calls, and gets
// more only while an overflow comes in fewer than browserDepth.
const (
	exerciseStack = 512 << 10
	browserDepth  = 10_000
)

// compile returns a job's archive, or "" once its Result says why there is none.
func (s *shift) compile(ctx context.Context, j *Job, path string) (string, error) {
	archive, complaint, err := s.Go.Compile(ctx, toolchain.Unit{Dir: s.newDir(), Path: path, Source: j.Program.Source, Config: s.config, Plain: j.Exercise})
	if err == nil && (complaint != "" || j.Program.Syntax != nil) {
		j.Result.Errors = outcome.CompileErrors(j.Program, complaint)
		return "", nil
	}
	return archive, err
}

// alone gives a job a binary of its own.
func (s *shift) alone(ctx context.Context, j *Job) error {
	defer s.finished()
	j.Result = outcome.Result{}
	archive, err := s.compile(ctx, j, "main")
	if archive == "" || err != nil || j.CompileOnly {
		return err
	}
	defer os.RemoveAll(filepath.Dir(archive))
	binary, err := s.Go.Link(ctx, archive, s.config)
	if err != nil && (strings.Contains(err.Error(), "too much data") || strings.Contains(err.Error(), "too large")) {
		j.Result.Errors = []assembly.Problem{{Message: outcome.TooLarge}}
		return nil
	}
	if err != nil {
		return err
	}
	_, err = s.run(ctx, j, binary, 0)
	return err
}

// together links jobs into one binary, each as a package that a small main picks from.
func (s *shift) together(ctx context.Context, jobs []*Job) error {
	archives := make([]string, len(jobs))
	err := s.each(ctx, jobs, func(i int, j *Job) (err error) {
		archives[i], err = s.compile(ctx, j, fmt.Sprint(outcome.SharedPrefix, i))
		return err
	})
	if err != nil {
		return err
	}
	// If the shared link fails, linking alone shows whose fault that is.
	var binary string
	_ = s.onCore(ctx, func() (err error) {
		binary, err = s.linkShared(ctx, archives)
		return err
	})
	if binary != "" {
		defer os.Remove(binary)
	}
	return s.each(ctx, jobs, func(i int, j *Job) error {
		if archives[i] == "" { // it did not compile
			s.finished()
			return nil
		}
		defer os.RemoveAll(filepath.Dir(archives[i]))
		if binary == "" {
			return s.alone(ctx, j)
		}
		told, err := s.run(ctx, j, binary, i)
		if err != nil {
			return err
		}
		if told {
			return s.alone(ctx, j)
		}
		s.finished()
		return nil
	})
}

func (s *shift) linkShared(ctx context.Context, archives []string) (string, error) {
	var imports, cases strings.Builder
	config := s.archives.Config()
	for i, archive := range archives {
		if archive != "" {
			config += fmt.Sprintf("packagefile %s%d=%s\n", outcome.SharedPrefix, i, archive)
			fmt.Fprintf(&imports, "import p%[2]d \"%[1]s%[2]d\"\n", outcome.SharedPrefix, i)
			fmt.Fprintf(&cases, "case %[1]d: p%[1]d.%s()\n", i, assembly.Entry)
		}
	}
	if cases.Len() == 0 {
		return "", nil
	}
	unit := toolchain.Unit{Dir: s.newDir(), Path: "main", Plain: true}
	unit.Config = filepath.Join(unit.Dir, "importcfg")
	unit.Source = fmt.Sprintf("package main\nimport %q\n%sfunc main() {\nswitch probe.Program() {\n%s}\n}\n", assembly.ProbePath, &imports, &cases)
	if err := toolchain.WriteFiles(unit.Dir, map[string][]byte{"importcfg": []byte(config)}); err != nil {
		return "", err
	}
	archive, complaint, err := s.Go.Compile(ctx, unit)
	if err != nil || complaint != "" {
		return "", err
	}
	return s.Go.Link(ctx, archive, unit.Config)
}

// run gives a job its Result. It reports whether the program gave away that
// it shares a binary, as the name of a generic type in a message does.
func (s *shift) run(ctx context.Context, j *Job, binary string, program int) (told bool, err error) {
	stack := outcome.MaxStack
	if j.Exercise {
		stack = exerciseStack
	}
	for {
		run, err := s.runOnce(ctx, j, process.Spec{Binary: binary, Program: program, Stack: stack, Limit: j.limit, MayFork: j.Program.Alone})
		if err != nil {
			return false, err
		}
		j.Result = outcome.Read(j.Program, run)
		if f := j.Result.Failure; f == nil || f.Kind != outcome.Overflow || f.Depth >= browserDepth || stack >= outcome.MaxStack {
			return mentionsSharing(j.Result), nil
		}
		stack *= 2
	}
}

func (s *shift) runOnce(ctx context.Context, j *Job, spec process.Spec) (outcome.Run, error) {
	spec.Dir = s.newDir()
	spec.Work = filepath.Join(spec.Dir, "work")
	defer os.RemoveAll(spec.Dir)
	err := os.MkdirAll(spec.Work, 0o755)
	if err == nil && j.Files != nil {
		err = toolchain.WriteFiles(spec.Work, j.Files.Data)
	}
	if err != nil {
		return outcome.Run{}, err
	}
	return process.Run(ctx, spec)
}

func mentionsSharing(result outcome.Result) bool {
	text, _ := json.Marshal(result)
	return bytes.Contains(text, []byte(outcome.SharedPrefix))
}
