package pages

import (
	"html/template"
	"strings"

	"lectern/lessons"
)

// blocks renders a stretch of a lesson. The loop is Go's and not a template's,
// so that a cell which looks the same in print is rendered only once.
func (r *renderer) blocks(p *page, blocks []lessons.Block) (template.HTML, error) {
	var b strings.Builder
	for _, block := range blocks {
		var err error
		switch {
		case block.Cell != nil:
			err = r.cell(&b, p, block.Cell)
		case block.Exercise != nil:
			err = r.templates.ExecuteTemplate(&b, "exercise", scoped{p, block.Exercise})
		case block.Listing != nil:
			b.WriteString(string(r.code(block.Listing.Language, block.Listing.Code)))
		default:
			b.WriteString(block.HTML)
		}
		if err != nil {
			return "", err
		}
	}
	return template.HTML(b.String()), nil
}

func (r *renderer) cell(b *strings.Builder, p *page, cell *lessons.Cell) error {
	if known, ok := r.cells.LoadAndDelete(cell); ok {
		b.WriteString(known.(string))
		return nil
	}
	start := b.Len()
	err := r.templates.ExecuteTemplate(b, "cell", scoped{p, cell})
	if folds := cell.Hide || cell.Predict || cell.Ruler != nil || cell.Towers != nil; !folds && !p.Print {
		r.cells.Store(cell, b.String()[start:])
	}
	return err
}

func (r *renderer) code(language, code string) template.HTML {
	return `<div class="code"><pre tabindex="0"><code>` + r.highlighter.Code(language, code) + "</code></pre></div>"
}
