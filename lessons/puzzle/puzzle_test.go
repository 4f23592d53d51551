package puzzle

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// shortest searches positions breadth first, with rules of its own. A
// position names the peg of each disc, smallest first.
func shortest(rule Rule, discs int, from, to string) []Move {
	roads := map[Rule]string{
		Classic: "AB AC BA BC CA CB", Adjacent: "AB BA BC CB", Cyclic: "AB BC CA",
		Four: "AB AC AD BA BC BD CA CB CD DA DB DC",
	}[rule]
	queue := []string{strings.Repeat(from, discs)}
	paths := map[string][]Move{queue[0]: nil}
	for ; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		for road := range strings.FieldsSeq(roads) {
			top, under := strings.Index(at, road[:1]), strings.Index(at, road[1:])
			if top < 0 || under >= 0 && under < top {
				continue
			}
			next := at[:top] + road[1:] + at[top+1:]
			if _, seen := paths[next]; !seen {
				paths[next] = append(slices.Clone(paths[at]), Move{road[:1], road[1:]})
				queue = append(queue, next)
			}
		}
	}
	return paths[strings.Repeat(to, discs)]
}

func TestMinimumAgreesWithSearch(t *testing.T) {
	for _, rule := range []Rule{Classic, Adjacent, Cyclic, Four} {
		for discs := range 7 {
			for _, from := range rule.Pegs() {
				for _, to := range rule.Pegs() {
					moves := shortest(rule, discs, from, to)
					if got := MinimumBetween(rule, discs, from, to); got.Int64() != int64(len(moves)) {
						t.Errorf("%s, %d discs, %s to %s: %v moves, search found %d", rule, discs, from, to, got, len(moves))
					}
					if err := CheckBetween(rule, discs, from, to, moves); err != nil {
						t.Errorf("%s, %d discs, %s to %s: %v", rule, discs, from, to, err)
					}
				}
			}
		}
	}
}

func TestLargeCounts(t *testing.T) {
	got := fmt.Sprint(Minimum(Classic, 64), Minimum(Adjacent, 64), Minimum(Four, 64), Ruler(3), Ruler(0))
	if want := "18446744073709551615 3433683820292512484657849089280 18433 [1 2 1 3 1 2 1] []"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestFaults(t *testing.T) {
	type lessonMove struct{ From, To string }
	for _, c := range []struct {
		rule        Rule
		moves, want string
	}{
		{Classic, "AB AB", "move 2 puts disc 2 on disc 1"},
		{Classic, "BC", "move 1 takes a disc from B, which is empty"},
		{Classic, "AA", "move 1 goes from A to A, the same peg"},
		{Classic, "AD", `move 1 names the peg "D", but the pegs are A, B, C`},
		{Classic, "", "there are no moves, so the tower is still on A, not on C"},
		{Classic, "AC AB CB", "after the last move disc 2 is on B, not on C"},
		{Classic, "AC CB AC BC", "the tower arrives in 4 moves, but it can be done in 3"},
		{Adjacent, "AC", "move 1 goes from A to C, which are not neighbours"},
		{Cyclic, "AB BA", "move 2 goes from B to A, but discs only travel A to B, B to C and C to A"},
	} {
		var moves []lessonMove
		for move := range strings.FieldsSeq(c.moves) {
			moves = append(moves, lessonMove{move[:1], move[1:]})
		}
		if err := Check(c.rule, 2, moves); fmt.Sprint(err) != c.want {
			t.Errorf("%s %q: got %v, want %s", c.rule, c.moves, err, c.want)
		}
	}
}

func TestReplayStopsBeforeTheFault(t *testing.T) {
	position, err := Replay(Classic, 3, []Move{{"A", "C"}, {"A", "C"}})
	if err == nil || position.String() != "A[3 2] B[] C[1]" {
		t.Errorf("got %v, %v", position, err)
	}
}
