package assembly

import (
	"fmt"
	"go/format"
	"maps"
	"slices"
	"strings"
)

// A Package is an exercise as ordinary Go files, by name.
type Package struct {
	Files   map[string]string
	Imports []string
}

// Practice writes an exercise out for go test. The solution only shows which
// names and packages an answer will need; none of it is written.
func (lib *Library) Practice(exercise Exercise, solution *Unit) Package {
	l, reply, check := lib.linkAnswer(exercise, solution, exercise.Check, file)
	own := slices.Concat(reply.items, check.items)
	var try *cell
	if exercise.Try != nil {
		try = l.add(exercise.Try, aside)
		own = append(own, try.items...)
	}
	// An answer may call any function above it, but not one that leans on
	// statements or would run code at start-up for nothing.
	needed := reachOf(own...)
	for it := range l.items {
		if !needed.items[it] && it.kind <= varPiece && current(l, it) &&
			!slices.ContainsFunc(reachOf(it).order, func(r *item) bool { return !needed.items[r] && r.acts() }) {
			needed.extend(it)
		}
	}
	l.keepOnly(needed)
	l.hoist()
	// The solution's helpers must leave their names to the lesson and the learner.
	bindings := slices.DeleteFunc(slices.Clone(l.bindings), func(b *binding) bool {
		return b.item != nil && b.item.cell == reply && !exercise.Starter.hasTitle(b.name)
	})
	rank := func(b *binding) bool { return b.item != nil && b.item.cell == try }
	slices.Reverse(bindings)
	bindings = slices.Concat(slices.DeleteFunc(slices.Clone(bindings), rank), slices.DeleteFunc(bindings, func(b *binding) bool { return !rank(b) }))
	l.name(bindings, func(name string, n int) string { return fmt.Sprintf("%s_%d", name, n) })

	p := Package{Files: map[string]string{"answer.go": lib.starterFile(exercise)}}
	var lesson []*item
	for it := range l.items {
		if it.cell.role == silent && it.hoisted && !it.dropped {
			lesson = append(lesson, it)
		}
	}
	p.add("answer_test.go", check.items, "")
	if try == nil {
		p.add("lesson.go", lesson, "func main() {}\n")
		return p
	}
	p.add("lesson.go", lesson, "")
	p.add("try.go", try.items, "")
	return p
}

// current reports whether no later cell has replaced a declaration.
func current(l *linker, it *item) bool {
	return it.kind == methodPiece || slices.ContainsFunc(it.bindings, func(b *binding) bool { return b != nil && l.scope[b.name] == b })
}

// starterFile is the starter as typed, under the imports that it needs.
func (lib *Library) starterFile(exercise Exercise) string {
	l := newLinker(lib)
	for _, u := range exercise.Above {
		l.add(u, silent)
	}
	starter := l.add(exercise.Starter, answer)
	header := "package main\n\n"
	code := starter.Code
	if lexemes := scan(code); len(lexemes) > 1 && lexemes[0].text == "package" {
		code = code[:lexemes[0].offset] + strings.TrimLeft(code[lexemes[1].offset+len(lexemes[1].text):], "\n")
	}
	imports := importsOf(starter.items, false)
	for _, it := range starter.items {
		if it.kind == importPiece && len(it.bindings) > 0 {
			delete(imports, it.bindings[0].name)
		}
	}
	return header + importBlock(imports) + strings.TrimRight(code, "\n") + "\n"
}

// importsOf returns the paths that items use, by name.
func importsOf(items []*item, renamed bool) map[string]string {
	imports := map[string]string{}
	for _, u := range (&reach{order: items}).uses {
		if u.to.path != "" && renamed {
			imports[u.to.goName] = u.to.path
		} else if u.to.path != "" {
			imports[u.to.name] = u.to.path
		}
	}
	return imports
}

func importBlock(imports map[string]string) string {
	if len(imports) == 0 {
		return ""
	}
	block := "import (\n"
	for _, name := range slices.Sorted(maps.Keys(imports)) {
		if name == guessName(imports[name]) {
			block += fmt.Sprintf("\t%q\n", imports[name])
		} else {
			block += fmt.Sprintf("\t%s %q\n", name, imports[name])
		}
	}
	return block + ")\n\n"
}

// add writes items as a file. Statements among them become func main.
func (p *Package) add(name string, items []*item, ending string) {
	var top, body strings.Builder
	for _, it := range items {
		if it.kind == importPiece {
			continue
		}
		to := &body
		if it.hoisted {
			to = &top
		}
		to.WriteString(it.comment() + it.keyword())
		it.spell(it.renames(false), func(_ int, text string) { to.WriteString(text) })
		to.WriteString("\n")
		for _, b := range it.bindings {
			if b != nil && !it.hoisted && !slices.ContainsFunc(items, func(user *item) bool { return user.usesBinding(b) }) {
				fmt.Fprintf(to, "_ = %s\n", b.goName)
			}
		}
		if it.hoisted {
			to.WriteString("\n")
		}
	}
	if name == "try.go" {
		ending = "func main() {\n" + body.String() + "}\n"
	}
	imports := importsOf(items, true)
	p.Imports = append(p.Imports, slices.Collect(maps.Values(imports))...)
	source := "package main\n\n" + importBlock(imports) + top.String() + ending
	if formatted, err := format.Source([]byte(source)); err == nil {
		source = string(formatted)
	}
	p.Files[name] = strings.ReplaceAll(source, mark, "_")
}

func (it *item) usesBinding(b *binding) bool {
	return slices.ContainsFunc(it.uses, func(u use) bool { return u.to == b })
}
