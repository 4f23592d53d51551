package site_test

import (
	"context"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"lectern/lessons"
	"lectern/site"
)

// preview serves a new course, and returns its folder and address.
func preview(t *testing.T, options site.Options) (dir, url string) {
	dir = filepath.Join(t.TempDir(), "course")
	must(t, site.Init(dir))
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	ctx, stop := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() {
		ended <- site.Serve(ctx, dir, listener, options, func(*lessons.Report, time.Duration, error) {})
	}()
	t.Cleanup(func() {
		stop()
		must(t, <-ended)
	})
	return dir, "http://" + listener.Addr().String() + "/"
}

// save writes as editors do: a swap file, then a new file renamed over the old.
func save(t *testing.T, path, text string) {
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(filepath.Join(filepath.Dir(path), ".lesson.swp"), []byte{0}, 0o644))
	must(t, os.WriteFile(path+"~", []byte(text), 0o644))
	must(t, os.Rename(path+"~", path))
}

func TestPreviewFollowsSaves(t *testing.T) {
	b := newTab(t)
	dir, url := preview(t, site.Options{})
	lesson := filepath.Join(dir, "01-collatz.md")
	original, err := os.ReadFile(lesson)
	must(t, err)
	with := func(cell string) string { return string(original) + "\n```go timeout=1h\n" + cell + "\n```\n" }
	b.open(url + "collatz.html")
	b.fill("#ex-steps textarea", "my answer")
	b.eval("scrollTo(0, 700)")

	save(t, lesson, with("fmt.Println(6 * 111)"))
	b.until(`$("main").innerText.includes("666") && document.readyState === "complete"`)
	b.equal(b.eval(`[scrollY, $("#ex-steps textarea").value]`), "700,my answer")

	save(t, lesson, with("fmt.Println(`<b>`, nowhere)"))
	b.until(`document.getElementById("lectern.errors") !== null`)
	b.expect(b.text("body"), "666", "01-collatz.md:", "undefined: nowhere", "<b>")

	// A save during a build that would never end takes over from it.
	started := filepath.Join(t.TempDir(), "started")
	save(t, lesson, with("os.WriteFile(`"+started+"`, nil, 0o644)\ntime.Sleep(time.Hour)"))
	eventually(t, func() bool { _, err := os.Stat(started); return err == nil })
	save(t, lesson, with("fmt.Println(7 * 111)"))
	b.until(`$("main").innerText.includes("777") && !document.getElementById("lectern.errors") && document.readyState === "complete"`)

	b.expect(b.check("steps", "func steps(n int) int { if n == 1 { return 0 }; return 1 + steps(next(n)) }"), "[passed]")
}

func eventually(t *testing.T, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting")
		}
	}
}

func get(t *testing.T, url, host string) (status int, body string) {
	request, err := http.NewRequest(http.MethodGet, url, nil)
	must(t, err)
	request.Host = host
	response, err := http.DefaultClient.Do(request)
	must(t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	must(t, err)
	return response.StatusCode, string(text)
}

func TestPreviewServesOnlyTheSite(t *testing.T) {
	// With nothing cached, the browser's compiler takes a while; pages do not wait for it.
	t.Setenv("LECTERN_CACHE", t.TempDir())
	release := make(chan struct{})
	defer close(release)
	dir, url := preview(t, site.Options{Progress: func(doing string, _, _ int) {
		if doing == lessons.BuildingToolkit {
			<-release
		}
	}})
	shows := func(address, text string) func() bool {
		return func() bool { _, body := get(t, url+address, ""); return strings.Contains(body, text) }
	}
	eventually(t, shows("", "My course"))
	for _, address := range []string{"course.yaml", "01-collatz.md", "../course/course.yaml", "%2e%2e/course/course.yaml", "lectern/"} {
		if status, _ := get(t, url+address, ""); status != http.StatusNotFound {
			t.Errorf("%s: status %d", address, status)
		}
	}
	if status, _ := get(t, url, "elsewhere.example"); status != http.StatusForbidden {
		t.Errorf("another site's name gets status %d", status)
	}

	draft := filepath.Join(dir, "new", "folder", "draft.md")
	save(t, draft, "---\ndraft: true\n---\nFirst.")
	eventually(t, shows("new/folder/draft.html", "First."))
	save(t, draft, "Second.")
	eventually(t, shows("new/folder/draft.html", "Second."))
	must(t, os.RemoveAll(filepath.Join(dir, "new")))
	eventually(t, shows("new/folder/draft.html", "Page not found"))
}
