package proof

import (
	"fmt"
	"strings"

	"lectern/lessons/internal/book"
	"lectern/lessons/internal/expectation"
	"lectern/lessons/internal/figure"
	"lectern/lessons/internal/markdown"
	"lectern/lessons/internal/moves"
	"lectern/lessons/internal/outcome"
	"lectern/lessons/internal/report"
)

// A Tally counts what was proved.
type Tally struct{ Cells, Verified, Unverified, Exercises int }

// Stale is a cell that ran well, but whose Output comment is wrong or missing.
type Stale struct {
	Cell   *markdown.Cell
	Stdout string
	// Holds marks instead a comment that is right, in a file that other cells may include too.
	Holds bool
}

// judgeOutput holds a cell's output against its promises, and puts it on the page.
func (p *Proof) judgeOutput(c *markdown.Cell, out *outcome.Output) {
	if out == nil || !out.Done {
		return
	}
	if c.Inline {
		if c.Value = out.Value; out.Stdout+out.Stderr != "" {
			p.fail(c, "Move the printing to a cell.", "this inline value prints something, which the page does not show")
			p.Diagnostics[len(p.Diagnostics)-1].Warning = true
		}
		return
	}
	lines := expectation.Lines(out.Stdout)
	c.Page.Stdout, c.Page.Stderr = strings.Join(lines, "\n"), strings.TrimRight(out.Stderr, "\n")
	if err := draw(c, out); err != nil {
		p.fail(c, "", "%v", err)
		return
	}
	want := c.Expected.Output
	switch {
	case want != nil && want.Matches(out.Stdout):
		p.Tally.Verified++
		if p.options.Updating && c.Promise.File != p.Document.File {
			p.Stale = append(p.Stale, Stale{Cell: c, Stdout: out.Stdout, Holds: true})
		}
		c.Page.Verified, c.Page.Unordered = true, want.Unordered
		c.Page.Stdout = strings.Join(want.Lines, "\n") // the same lines, in the author's order
	case want == nil && (len(lines) == 0 || c.Flags.Varies || c.Flags.Show != ""):
	case p.options.Updating:
		p.Stale = append(p.Stale, Stale{Cell: c, Stdout: out.Stdout})
	case want != nil:
		d := c.Promise.ErrorAt(want.Start, "the cell printed something else (- expected, + printed)")
		d.Diff = report.Diff(want.Sides(out.Stdout))
		p.Diagnostics = append(p.Diagnostics, d.Advise("If the new output is right, run: lectern update"))
	case p.options.Strict:
		p.fail(c, "Run lectern update to add an Output comment, or mark the cell varies.", "this cell's output is not verified")
		fallthrough
	default:
		p.Tally.Unverified++
	}
	if c.Flags.Predict && len(lines) == 0 && !c.MustFail() {
		p.fail(c, "", "this cell is marked predict, but prints nothing")
	}
}

func draw(c *markdown.Cell, out *outcome.Output) (err error) {
	if c.Flags.Trace != "" {
		c.Page.Trace = &book.Trace{Function: c.Flags.Trace, Stdout: out.Stdout}
		for _, call := range out.Calls {
			c.Page.Trace.Calls = append(c.Page.Trace.Calls, book.Call(call))
		}
		if len(out.Calls) == 0 {
			return fmt.Errorf("trace=%s: the cell never calls it", c.Flags.Trace)
		}
	}
	switch c.Flags.Show {
	case "ruler":
		c.Page.Ruler, err = figure.Ruler(out.Stdout)
	case "table":
		c.Page.Table, err = figure.Table(out.Stdout)
	case "svg":
		c.Page.Image, err = figure.Image(out.Stdout)
	case "towers":
		c.Page.Towers, err = moves.Replay(c.Flags.Board, out.Stdout)
	}
	if err != nil {
		return fmt.Errorf("show=%s: %w", c.Flags.Show, err)
	}
	return nil
}
