package preview

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
)

// settle is how long a save may take: editors write, rename and delete in turn.
const settle = 30 * time.Millisecond

// Watch reports changes under dir until the context ends. It watches folders,
// not files, since many editors save by renaming a new file over the old.
func Watch(ctx context.Context, dir string) (<-chan struct{}, error) {
	watcher, err := fsnotify.NewWatcher()
	if err == nil {
		err = addFolders(watcher, dir)
	}
	if err != nil {
		return nil, fmt.Errorf("watching %s: %w", dir, err)
	}
	changes := make(chan struct{}, 1)
	go func() {
		defer watcher.Close()
		var quiet <-chan time.Time
		for {
			select {
			case <-ctx.Done():
				return
			case event := <-watcher.Events:
				if event.Op != fsnotify.Chmod && !isScratch(filepath.Base(event.Name)) && !isOwnLog(event.Name) {
					quiet = time.After(settle)
				}
			case <-watcher.Errors: // events were lost, so anything may have changed
				quiet = time.After(settle)
			case <-quiet:
				// The course's own folder is gone, as during a change of branch.
				if quiet = nil; addFolders(watcher, dir) != nil {
					quiet = time.After(time.Second)
				}
				select {
				case changes <- struct{}{}:
				default:
				}
			}
		}
	}()
	return changes, nil
}

// isScratch knows the files that editors make beside the one being edited.
func isScratch(name string) bool {
	return name == "4913" || name == ".DS_Store" || strings.HasSuffix(name, "~") || strings.HasPrefix(name, ".#") ||
		strings.HasPrefix(name, "#") && strings.HasSuffix(name, "#") ||
		strings.HasPrefix(name, ".") && strings.HasPrefix(filepath.Ext(name), ".sw")
}

// isOwnLog spots a file that takes this process's output, as nohup.out does.
// Each build writes to it, which would start the next.
func isOwnLog(path string) bool {
	info, _ := os.Stat(path)
	stdout, _ := os.Stdout.Stat()
	stderr, _ := os.Stderr.Stat()
	return os.SameFile(info, stdout) || os.SameFile(info, stderr)
}

func addFolders(watcher *fsnotify.Watcher, dir string) error {
	dir, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return err
	}
	return filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return nil //nolint:nilerr // it went away, and an event says so
		}
		_, notASite := os.Stat(filepath.Join(path, ".lectern"))
		if path != dir && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules" || notASite == nil) {
			return filepath.SkipDir
		}
		if err := watcher.Add(path); err != nil && !os.IsNotExist(err) {
			return err
		}
		return nil
	})
}
