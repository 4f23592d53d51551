package probe

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

const maxNesting = 8

// describe is %v for a trace. It calls none of the lesson's own methods, which
// could change what the cell prints; it shows no addresses, which would change
// from build to build; and it ends even on a cycle.
func describe(text []byte, v reflect.Value, depth int) []byte {
	kind := v.Kind()
	switch {
	case !v.IsValid(), (kind == reflect.Pointer || kind == reflect.Func || kind == reflect.Chan) && v.IsNil():
		return append(text, "nil"...)
	case depth > maxNesting:
		return append(text, "…"...)
	case kind == reflect.Interface:
		return describe(text, v.Elem(), depth)
	case describesItself(v):
		return fmt.Append(text, v.Interface())
	case kind == reflect.Pointer:
		return describe(append(text, '&'), v.Elem(), depth+1)
	case kind == reflect.Slice || kind == reflect.Array:
		return append(describeAll(append(text, '['), v.Len(), v.Index, depth), ']')
	case kind == reflect.Struct:
		return append(describeAll(append(text, '{'), v.NumField(), v.Field, depth), '}')
	case kind == reflect.Map:
		return describeMap(text, v, depth)
	case kind == reflect.String:
		return append(text, v.String()...)
	case kind == reflect.Bool:
		return fmt.Append(text, v.Bool())
	case v.CanInt():
		return fmt.Append(text, v.Int())
	case v.CanUint():
		return fmt.Append(text, v.Uint())
	case kind == reflect.Float32:
		return fmt.Append(text, float32(v.Float()))
	case v.CanFloat():
		return fmt.Append(text, v.Float())
	case v.CanComplex():
		return fmt.Append(text, v.Complex())
	}
	return append(text, kind.String()...)
}

// describesItself reports whether another package's type has its own way, as *big.Int does.
func describesItself(v reflect.Value) bool {
	t := v.Type()
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if !v.CanInterface() || t.PkgPath() == "" || strings.HasPrefix(t.String(), "main.") {
		return false
	}
	switch v.Interface().(type) {
	case error, fmt.Stringer:
		return true
	}
	return false
}

func full(text []byte) bool { return len(text) > 4*maxShown }

func describeAll(text []byte, n int, part func(int) reflect.Value, depth int) []byte {
	for i := 0; i < n && !full(text); i++ {
		if i > 0 {
			text = append(text, ' ')
		}
		text = describe(text, part(i), depth+1)
	}
	return text
}

func describeMap(text []byte, v reflect.Value, depth int) []byte {
	type entry struct {
		key   string
		value reflect.Value
	}
	var entries []entry
	for next := v.MapRange(); next.Next(); {
		entries = append(entries, entry{string(describe(nil, next.Key(), depth+1)), next.Value()})
	}
	numbered := reflect.Zero(v.Type().Key()).CanInt() || reflect.Zero(v.Type().Key()).CanUint()
	slices.SortFunc(entries, func(a, b entry) int {
		if numbered && len(a.key) != len(b.key) {
			return len(a.key) - len(b.key)
		}
		return strings.Compare(a.key, b.key)
	})
	text = append(text, "map["...)
	for i := 0; i < len(entries) && !full(text); i++ {
		if i > 0 {
			text = append(text, ' ')
		}
		text = describe(append(text, entries[i].key+":"...), entries[i].value, depth+1)
	}
	return append(text, ']')
}
