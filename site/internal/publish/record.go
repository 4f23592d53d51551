package publish

import (
	"encoding/json"
	"io/fs"
	"maps"
	"slices"

	"lectern/lessons"
)

// A record is the set of files that Lectern wrote in a folder.
type record map[string]bool

func (r record) with(other record) record {
	both := maps.Clone(r)
	maps.Copy(both, other)
	return both
}

// readRecord takes a damaged record for an empty one, which owns nothing.
func (f folder) readRecord() record {
	var names []string
	text, _ := f.ReadFile(f.record)
	_ = json.Unmarshal(text, &names)
	r := record{}
	for _, name := range names {
		if fs.ValidPath(name) && name != "." {
			r[name] = true
		}
	}
	return r
}

func (f folder) writeRecord(was, now record) error {
	if maps.Equal(was, now) {
		return nil
	}
	text, _ := json.MarshalIndent(slices.Sorted(maps.Keys(now)), "", "") // strings always encode
	if err := f.copy(lessons.File{Data: append(text, '\n')}, staging+"/record"); err != nil {
		return err
	}
	return f.Rename(staging+"/record", f.record)
}
