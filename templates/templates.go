// Package templates holds the pages, styles and scripts of a site, and the
// course that lectern init writes. They are Lectern's own, and may change with
// any release.
package templates

import (
	"embed"
	"io/fs"
)

//go:embed pages styles scripts starter
var files embed.FS

// Files returns them.
func Files() fs.FS { return files }
