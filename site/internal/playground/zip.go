package playground

import (
	"archive/zip"
	"bytes"
	"time"

	"lectern/lessons"
	"lectern/site/internal/assets"
)

// Zip packs the practice module. The same files give the same bytes.
func Zip(module []lessons.File) (lessons.File, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, file := range module {
		header := &zip.FileHeader{Name: "practice/" + file.Address, Method: zip.Deflate, Modified: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)}
		header.SetMode(0o644)
		w, err := archive.CreateHeader(header)
		if err != nil {
			return lessons.File{}, err
		}
		if _, err := w.Write(file.Data); err != nil {
			return lessons.File{}, err
		}
	}
	err := archive.Close()
	return lessons.File{Address: assets.Folder + "practice.zip", Data: packed.Bytes()}, err
}
