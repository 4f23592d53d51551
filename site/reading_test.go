package site_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"lectern/lessons/puzzle"
	"lectern/site"
)

func TestPlayer(t *testing.T) {
	b := newTab(t)
	b.open(serve(t, shipped).url + "hanoi.html")
	pegs := func() string {
		return b.eval(`$$(".peg").slice(0, 3).map(peg => peg.ariaLabel.replace(/discs | from the bottom/g, "")).join("; ")`)
	}
	b.click(`[data-action="step"]`)
	b.click(`[data-action="step"]`)
	b.equal(pegs(), "A: 3; B: 2; C: 1")
	b.equal(b.text(".moves [aria-current]"), "disc 2: A → B")
	b.click(`[data-action="back"]`)
	b.equal(pegs(), "A: 3, 2; B: empty; C: 1")
	b.eval(`$(".stepper input").focus()`)
	b.keys(kb.End)
	b.equal(pegs(), "A: empty; B: empty; C: 3, 2, 1")

	b.click(`[data-action="play"]`)
	b.until(`["1", "2", "3", "4"].includes($(".stepper input").value)`)
	b.click(`[data-action="play"]`)
	b.equal(b.text(`[data-action="play"]`), "Play")
	b.eval(`$(".stepper select").value = "16"`)
	b.click(`[data-action="play"]`)
	b.until(`$(".stepper input").value === "7" && $("[data-action=play]").textContent === "Play"`)

	b.click(`[data-action="turn"]`)
	b.click(".peg:nth-child(1)")
	b.click(".peg:nth-child(3)")
	b.keys("ac")
	b.equal(b.text(".caption"), "Not allowed: move 2 puts disc 2 on disc 1.")
	b.keys("abcbacbabcac")
	b.equal(b.text(".caption"), "Solved in 7 moves, the fewest possible.")
	b.keys("cbbc")
	b.equal(b.text(".caption"), "Solved in 9 moves. It can be done in 7.")
}

func TestHandPlayAgreesWithTheReferee(t *testing.T) {
	b := newTab(t)
	b.open(serve(t, sampler).url + "figures.html")
	random := rand.New(rand.NewPCG(7, 8))
	for figure, rule := range []puzzle.Rule{puzzle.Classic, puzzle.Adjacent, puzzle.Cyclic, puzzle.Four} {
		b.eval(`(window.figure = $$(".towers")[%v]).querySelector("[data-action=turn]").click()`, figure)
		var made []puzzle.Move
		for pegs := rule.Pegs(); len(made) < 25; {
			from, to := random.IntN(len(pegs)), random.IntN(len(pegs))
			move := puzzle.Move{From: pegs[from], To: pegs[to]}
			if position, _ := puzzle.Replay(rule, 3, made); from == to || len(position[from]) == 0 {
				continue
			}
			said := b.eval(`(%v.forEach(i => figure.querySelectorAll(".peg")[i].click()), figure.querySelector(".caption").textContent)`, []int{from, to})
			if _, fault := puzzle.Replay(rule, 3, append(made, move)); fault != nil {
				b.equal(said, fmt.Sprintf("Not allowed: %v.", fault))
			} else {
				made = append(made, move)
				b.expect(said, fmt.Sprint(len(made), " move"))
			}
		}
	}
}

func TestTrace(t *testing.T) {
	b := newTab(t)
	b.open(serve(t, sampler).url + "figures.html")
	rows := func() string { return b.eval(`$$(".calls li").filter(li => !li.hidden).length`) }
	b.equal(b.eval(`$$(".calls li").length`), "67")
	b.equal(rows(), "31")
	b.click(`.calls [data-action="fold"]`)
	b.equal(rows(), "1")
	for range 10 {
		b.click(`.trace [data-action="step"]`)
	}
	b.equal(b.text(".trace .caption"), "Step 10 of 134: fib(0) is called.")
	b.equal(b.eval(`$$(".trace .state li").map(li => li.textContent).join(" ")`), "fib(0) fib(2) fib(3) fib(4) fib(5) fib(6) fib(7) fib(8)")
	b.equal(b.text(".trace .state pre"), "é")
	b.click(`.trace [data-action="step"]`)
	b.equal(b.text(".trace .caption")+b.text(".trace .state pre"), "Step 11 of 134: fib(0) returns 0.éé")
	b.equal(b.eval(`$(".calls .current").checkVisibility()`), "true")
}

func TestSearchAndKeysFromDisk(t *testing.T) {
	b := newTab(t)
	site, err := sampler()
	must(t, err)
	b.open("file://" + filepath.ToSlash(site.dir) + "/index.html")
	b.keys(kb.ArrowRight)
	b.until(`location.pathname.endsWith("/work.html") && document.readyState === "complete"`)
	b.keys("/")
	for query, want := range map[string]string{
		"secretword": "Nothing found", "second hint": "Nothing found", "<b>": "Nothing found",
		"QuoteMeta": "Work", "再帰": "Figures › Рекурсия", "DEJA": "Figures › Рекурсия", "for": "Figures › Рекурсия", "double it": "Exercise: Double it",
	} {
		b.fill(".search input", query)
		b.until(`$(".search").textContent.includes(%s)`, want)
	}
	b.fill(".search input", "рекурс")
	b.until(`$(".search a")?.hash.length > 0`)
	b.keys(kb.Enter)
	b.until(`$(":target")?.textContent === "Рекурсия"`)
}

func TestCopyAndTheme(t *testing.T) {
	b := newTab(t)
	b.open(serve(t, sampler).url + "work.html")
	b.eval(`navigator.clipboard.writeText = async text => { window.copied = text }`)
	b.click(`[data-cell="3"] [data-action="copy"]`)
	b.equal(b.eval("window.copied"), `fmt.Println(greeting, len(regexp.QuoteMeta(".")))`)
	light := b.eval("getComputedStyle(document.body).backgroundColor")
	b.click(`[data-action="theme"]`)
	b.reload()
	if dark := b.eval("getComputedStyle(document.body).backgroundColor"); dark == light {
		t.Errorf("the page is still %s", dark)
	}
}

func pagesOf(t *testing.T, h *host) (urls []string) {
	names, err := filepath.Glob(filepath.Join(h.dir, "*.html"))
	must(t, err)
	for _, name := range names {
		urls = append(urls, h.url+filepath.Base(name))
	}
	return urls
}

const openAll = `$$("details").forEach(details => details.open = true)`

func TestAccessibility(t *testing.T) {
	axe, err := os.ReadFile("../templates/node_modules/axe-core/axe.min.js")
	if err != nil {
		skip(t, "axe-core is missing; npm ci --prefix templates installs it")
	}
	b := newTab(t)
	b.beforeLoad(string(axe))
	audit := func(what string) {
		// Only colours depend on the theme.
		for theme, only := range map[string][]string{"light": nil, "dark": {"color-contrast", "link-in-text-block"}} {
			found := b.eval(`(document.documentElement.dataset.theme = %s, await axe.run({ resultTypes: ["violations"], runOnly: %s ?? undefined })).violations
				.map(v => v.id + ": " + v.nodes.slice(0, 3).map(n => n.html.slice(0, 150) + n.failureSummary)).join("\n")`, theme, only)
			if found != "" {
				t.Errorf("%s, %s:\n%s", what, theme, found)
			}
		}
	}
	samples := serve(t, sampler)
	for _, url := range append(pagesOf(t, serve(t, shipped)), pagesOf(t, samples)...) {
		b.open(url)
		b.eval(openAll)
		audit(url)
	}
	b.open(samples.url + "figures.html")
	b.click(`[data-action="turn"]`)
	b.click(`.trace [data-action="step"]`)
	audit("figures in use")
	b.open(samples.url + "work.html")
	b.click(`[data-action="edit"]`)
	b.check("double", inDouble("return nowhere"))
	audit("an error")
	b.check("double", inDouble("return n * n"))
	audit("a verdict")
	b.click(`[data-action="search"]`)
	b.keys("for")
	b.until(`$(".search a") !== null`)
	audit("search")
}

func TestPagesFitAPhoneAndStayAtHome(t *testing.T) {
	b := newTab(t)
	b.do(chromedp.EmulateViewport(390, 800))
	for _, url := range append(pagesOf(t, serve(t, shipped)), pagesOf(t, serve(t, sampler))...) {
		b.open(url)
		b.eval(openAll)
		faults := b.eval(`[
			document.documentElement.scrollWidth > document.documentElement.clientWidth && "it scrolls sideways",
			...performance.getEntriesByType("resource").map(r => !r.name.startsWith(location.origin) && "it loads " + r.name),
			...$$("[id]").map(e => document.getElementById(e.id) !== e && "a second #" + e.id),
			...$$("a[href^='#']").map(a => !document.getElementById(decodeURIComponent(a.hash.slice(1))) && "no " + a.hash),
		].filter(Boolean)`)
		if faults != "" {
			t.Errorf("%s: %s", url, faults)
		}
	}
}

func TestLessonsReadWholeWithoutScripts(t *testing.T) {
	b := newTab(t)
	h := serve(t, shipped)
	_, err := chromedp.Call(b.ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	must(t, err)
	for _, lesson := range h.course.Lessons {
		b.open(h.url + lesson.Address)
		b.eval(openAll)
		b.equal(b.eval(`$$("button").filter(e => e.checkVisibility()).length`), "0")
		b.equal(b.eval(`$$("pre, textarea, svg, img, .calls li, .moves li, .solution-text").filter(e => !e.checkVisibility()).length`), "0")
		b.expect(b.text("main"), "needs JavaScript", "Recap")
	}
}

func TestRulerPageWeight(t *testing.T) {
	b := newTab(t)
	h := serve(t, shipped)
	b.open(h.url + "ruler.html")
	b.eval(`fetch($("link[rel=icon]").href)`)
	h.mutex.Lock()
	defer h.mutex.Unlock()
	total, seen := 0, map[string]bool{}
	for _, path := range h.asked {
		data, err := os.ReadFile(filepath.Join(h.dir, strings.TrimPrefix(path, "/sub/path/")))
		must(t, err)
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		_, _ = w.Write(data)
		if must(t, w.Close()); !seen[path] {
			total, seen[path] = total+packed.Len(), true
		}
	}
	if t.Logf("%d bytes gzipped in %d files", total, len(seen)); total > 50_000 || len(seen) != 4 {
		t.Errorf("the page loads %d bytes gzipped, in %v", total, h.asked)
	}
}

func TestALongCourseSharesItsContents(t *testing.T) {
	dir := t.TempDir()
	must(t, os.Mkdir(filepath.Join(dir, "part"), 0o755))
	for i := range 40 {
		must(t, os.WriteFile(filepath.Join(dir, "part", fmt.Sprintf("%d-l%[1]d.md", i)), fmt.Appendf(nil, "# Title %d", i), 0o644))
	}
	b := newTab(t)
	h := serve(t, func() (built, error) { return build(dir, "long", site.Options{}) })
	if page, _ := os.ReadFile(filepath.Join(h.dir, "part", "l5.html")); bytes.Contains(page, []byte("Title 30")) {
		t.Error("each page lists the whole course")
	}
	b.open(h.url + "part/l5.html")
	b.equal(b.text(".lessons [aria-current]"), "Title 5")
	b.click(".lessons li:last-child a")
	b.until(`$("h1")?.textContent === "Title 39"`)
}
