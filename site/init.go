package site

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"lectern/templates"
)

// Init writes a small course into a new or empty folder.
func Init(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s is not a folder", dir)
	}
	// A folder that was only just made a repository is empty to its owner.
	if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() != ".git" && e.Name() != ".DS_Store" }) {
		return fmt.Errorf("%s is not empty; give a new or empty folder", dir)
	}
	starter, err := fs.Sub(templates.Files(), "starter")
	if err != nil {
		return err
	}
	return os.CopyFS(dir, starter)
}
