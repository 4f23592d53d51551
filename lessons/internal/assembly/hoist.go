package assembly

import (
	"fmt"
)

// A watch is a guard on one variable.
type watch struct {
	guard    int
	variable *binding
}

func (l *linker) guard(variable *binding, meaning Problem) watch {
	l.program.Guards = append(l.program.Guards, meaning)
	return watch{len(l.program.Guards) - 1, variable}
}

// hoist moves to package level each var that a declaration uses.
func (l *linker) hoist() {
	var queue []*item
	for it := range l.items {
		if it.hoisted && !it.dropped {
			queue = append(queue, it)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		it := queue[0]
		for _, u := range it.uses {
			switch {
			case u.to == nil:
			case u.to.is(varPiece) && !u.to.item.hoisted:
				u.to.item.hoisted = true
				queue = append(queue, u.to.item)
			case u.to.is(statementPiece):
				l.refuseShort(it, u)
			}
		}
	}
}

// refuseShort explains why a declaration cannot use a := variable.
func (l *linker) refuseShort(it *item, u use) {
	switch at := u.to.spot(); {
	case it.cell.isFile() || u.to.item.cell.role == silent:
		l.problems = append(l.problems, setByStatements(it.spot(u.ident), u.to))
	case it.kind == varPiece:
		l.problems = append(l.problems, tooEarly(it, fmt.Sprintf("%s is not set until %s", u.to.name, at)))
	default:
		l.refuse(it.spot(u.ident), fmt.Sprintf("Declare it with var, as in: var %s = …", u.to.name),
			"%s uses %s, which is declared with := at %s", it.title(), u.to.name, at)
	}
}

func tooEarly(v *item, why string) Problem {
	return Problem{
		v.spot(v.node),
		fmt.Sprintf("a function uses %s, so it is set before the first cell runs, but %s", v.title(), why),
		fmt.Sprintf("Declare it with its type and assign it in a statement: var %[1]s T, then %[1]s = …", v.title()),
	}
}

// A history is what the statements so far may have done.
type history struct {
	reach
	any     bool
	changed map[string]Spot // the machine, or a package with state of its own
	called  map[*binding]Spot
}

func (l *linker) record(h *history, it *item) {
	if h.called == nil {
		h.called, h.changed = map[*binding]Spot{}, map[string]Spot{}
	}
	h.any = h.any || it.acts()
	known := len(h.order)
	for _, reached := range h.extend(it).order[known:] {
		if reached.kind == varPiece && reached.hoisted {
			continue // it ran before any statement
		}
		for _, u := range reached.uses {
			if world := l.world(u); world != "" && !onlyLooks(u.member.Name) {
				h.changed[world] = reached.spot(u.ident)
			}
			if u.to != nil && u.called && u.member == nil && hidesState(u.to) {
				h.called[u.to] = reached.spot(u.ident)
			}
		}
	}
}

// world names the state outside the program's variables that a use touches.
func (l *linker) world(u use) string {
	switch {
	case u.to == nil || u.to.path == "" || u.member == nil:
		return ""
	case needsMachine(u.to.path, u.member.Name):
		return "files or the environment"
	case !l.library.Standard(u.to.path) && u.called:
		return "package " + u.to.name
	}
	return ""
}

// hidesState reports whether a variable may hold a closure, whose own
// variables no guard can see.
func hidesState(b *binding) bool { return b.is(varPiece) && b.item.runs }

// checkHoisted refuses each hoisted var whose value would differ from the one
// it has where it stands, or sets guards where only a run can tell.
func (l *linker) checkHoisted() {
	var past history
	for it := range l.items {
		switch {
		case it.dropped || it.cell.role == silent || it.cell.isFile() || it.kind < varPiece:
		case it.hoisted:
			l.checkInitialiser(it, &past)
		default:
			l.record(&past, it)
		}
	}
}

func (l *linker) checkInitialiser(v *item, past *history) {
	from := &reach{order: []*item{v}}
	if v.runs {
		from = reachOf(v)
	}
	guarded := map[*binding]bool{}
	for _, u := range from.uses {
		why := ""
		if at, ok := past.changed[l.world(u)]; ok && v.runs {
			why = fmt.Sprintf("its value depends on %s, which %s may change", l.world(u), at)
		} else if at, ok := past.called[u.to]; ok && v.runs {
			why = fmt.Sprintf("its value depends on %s, which the call at %s may change", u.to.name, at)
		} else if past.any && v.runs && u.to.path == "time" && u.member != nil && oneOf(u.member.Name, "Now Since Until After Tick NewTimer NewTicker") {
			why = "its value depends on the time"
		}
		if why != "" {
			l.problems = append(l.problems, tooEarly(v, why))
			return
		}
		if !u.to.is(varPiece) || u.to.item == v || guarded[u.to] || !past.items[u.to.item] || u.idle && !v.runs {
			continue
		}
		guarded[u.to] = true
		v.before = append(v.before, l.guard(u.to, tooEarly(v, "its value depends on "+u.to.name+", which a statement above it changes")))
		if v.runs {
			v.around = append(v.around, l.guard(u.to, tooEarly(v, "that changes "+u.to.name+", which a statement above it uses")))
		}
	}
	for _, b := range v.bindings {
		if b != nil && past.items[v] {
			v.before = append(v.before, l.guard(b, tooEarly(v, "a statement above it already changes it")))
		}
	}
}
