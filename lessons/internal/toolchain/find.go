// Package toolchain drives the author's Go. It asks the go command only for
// what it alone knows, and calls the compiler and the linker directly, which
// saves its overhead on programs this small.
package toolchain

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"lectern/lessons/internal/cache"
	"lectern/lessons/internal/process"
)

// oldest is the first Go that compiles the sources which Lectern carries.
const oldest = "go1.26"

// Go is an installed toolchain.
type Go struct {
	Root, Version string
	ID            string // changes whenever what it compiles might

	tools    string
	settings map[string]string
	store    *cache.Store
	sources  fs.FS // Lectern's own packages, rooted at lectern/lessons
	scratch  string
}

// Find locates the go on PATH. Scratch is a folder that outlives the result.
func Find(ctx context.Context, store *cache.Store, sources fs.FS, scratch string) (*Go, error) {
	path, err := exec.LookPath("go")
	if err != nil {
		return nil, errors.New("there is no go command on PATH; install Go " + oldest[2:] + " or later from https://go.dev/dl")
	}
	// Of the author's settings, only those that say where things are kept or fetched carry over.
	cmd := process.Command(ctx, path, "env", "-json", "GOROOT", "GOVERSION", "GOHOSTOS", "GOHOSTARCH",
		"GOCACHE", "GOPATH", "GOMODCACHE", "GOPROXY", "GOPRIVATE", "GONOPROXY", "GONOSUMDB", "GOSUMDB", "GOINSECURE", "GOAUTH")
	cmd.Dir = scratch
	cmd.Env = append(slices.DeleteFunc(os.Environ(), func(entry string) bool { return isGoSetting(entry) && !isLocation(entry) }),
		"GOFLAGS=-buildvcs=false", "GOTOOLCHAIN=local", "GO111MODULE=off", "GOWORK=off", "CGO_ENABLED=0")
	out, err := output(cmd)
	g := &Go{store: store, sources: sources, scratch: scratch}
	if err == nil {
		err = json.Unmarshal(out, &g.settings)
	}
	if err != nil {
		return nil, fmt.Errorf("%s does not work as Go %s or later should: %w", path, oldest[2:], err)
	}
	g.Root, g.Version = g.settings["GOROOT"], g.settings["GOVERSION"]
	if version.Compare("go"+g.Language(), oldest) < 0 {
		return nil, fmt.Errorf("%s is too old: it is %s, and Lectern needs Go %s or later", path, g.Version, oldest[2:])
	}
	g.tools = filepath.Join(g.Root, "pkg", "tool", g.settings["GOHOSTOS"]+"_"+g.settings["GOHOSTARCH"])
	compiler, err := exec.LookPath(filepath.Join(g.tools, "compile"))
	if err != nil {
		return nil, fmt.Errorf("the Go in %s has no compiler: %w", g.Root, err)
	}
	info, err := os.Stat(compiler)
	if err != nil {
		return nil, err
	}
	g.ID = cache.Key(g.Version, g.tools, fmt.Sprint(info.Size(), info.ModTime().Unix()))
	return g, nil
}

// Language returns the toolchain's language version, such as "1.26".
func (g *Go) Language() string {
	number, _, _ := strings.Cut(g.Version[max(strings.Index(g.Version, "go1"), 0):], " ")
	return strings.TrimPrefix(version.Lang(number), "go")
}

func isGoSetting(entry string) bool {
	name, _, _ := strings.Cut(entry, "=")
	return strings.HasPrefix(name, "GO") && !strings.HasPrefix(name, "GOOGLE") || strings.HasPrefix(name, "CGO_")
}

func isLocation(entry string) bool {
	name, _, _ := strings.Cut(entry, "=")
	return slices.Contains(strings.Fields("GOENV GOCACHE GOPATH GOMODCACHE GOPROXY GOPRIVATE GONOPROXY GONOSUMDB GOSUMDB GOINSECURE GOAUTH"), name)
}

// command prepares the go command with settings that no environment can bend.
func (g *Go) command(ctx context.Context, dir string, target Target, args ...string) *exec.Cmd {
	cmd := process.Command(ctx, filepath.Join(g.Root, "bin", "go"), args...)
	cmd.Dir = dir
	cmd.Env = slices.DeleteFunc(os.Environ(), isGoSetting)
	for name, value := range g.settings {
		if isLocation(name) {
			cmd.Env = append(cmd.Env, name+"="+value)
		}
	}
	cmd.Env = append(cmd.Env, "GOENV=off", "GOFLAGS=-buildvcs=false", "GOTOOLCHAIN=local", "GOWORK=off", "CGO_ENABLED=0",
		"GOCACHE="+g.buildCache(), "GOTMPDIR="+g.scratch)
	if g.settings["GOPATH"] == "" {
		cmd.Env = append(cmd.Env, "GOPATH="+filepath.Join(g.scratch, "gopath"))
	}
	cmd.Env = append(cmd.Env, target.env()...)
	return cmd
}

// buildCache is the author's own if it can be written, since it most likely
// holds the standard library already.
func (g *Go) buildCache() string {
	for _, dir := range []string{g.settings["GOCACHE"], filepath.Join(g.store.Dir(), "go-build")} {
		if !filepath.IsAbs(dir) || os.MkdirAll(dir, 0o755) != nil {
			continue
		}
		if trial, err := os.MkdirTemp(dir, "trial-"); err == nil && os.Remove(trial) == nil {
			return dir
		}
	}
	return filepath.Join(g.scratch, "go-build")
}

// output runs a command, and makes its standard error the text of any failure.
func output(cmd *exec.Cmd) ([]byte, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if said := strings.TrimSpace(stderr.String()); err != nil && said != "" {
		err = errors.New(said)
	}
	return out, err
}
