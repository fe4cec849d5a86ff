package ui

import (
	"bytes"
	"context"
	"encoding/json"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/simrun/internal/exit"
	"example.com/simrun/internal/i18n"
	"example.com/simrun/scenarios"
	"example.com/simrun/sim/virtual"
)

func request(method, path, body string, headers ...string) *httptest.ResponseRecorder {
	r := httptest.NewRequest(method, "http://127.0.0.1:8976"+path, strings.NewReader(body))
	for pair := range slices.Chunk(headers, 2) {
		r.Header.Set(pair[0], pair[1])
	}
	if host := r.Header.Get("Host"); host != "" {
		r.Host = host
	}
	w := httptest.NewRecorder()
	newServer(Options{Name: "frozen-broker"}).handler().ServeHTTP(w, r)
	return w
}

func runOf(t *testing.T, q question) *run {
	t.Helper()
	r, err := newServer(Options{}).run(t.Context(), &q)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// start serves the page for the length of a test, and returns its URL.
func start(t *testing.T, o Options) string {
	t.Helper()
	ctx, stop := context.WithCancel(context.Background())
	ready, done := make(chan string, 1), make(chan error, 1)
	o.Listen, o.Ready = "127.0.0.1:0", func(url string) { ready <- url }
	go func() { done <- Serve(ctx, o) }()
	t.Cleanup(stop)
	select {
	case url := <-ready:
		t.Cleanup(func() {
			if stop(); <-done != nil {
				t.Error("an interrupt is reported as a failure")
			}
		})
		return url
	case err := <-done:
		t.Fatal(err)
		return ""
	}
}

func TestServesOnLoopbackOnly(t *testing.T) {
	response, err := http.Get(start(t, Options{Name: "frozen-broker"}))
	if err != nil {
		t.Fatal(err)
	}
	if err := response.Body.Close(); err != nil || !strings.HasPrefix(response.Header.Get("Content-Security-Policy"), "default-src 'self'") {
		t.Errorf("the page comes with %v, %v", response.Header, err)
	}
	for _, address := range []string{"0.0.0.0:0", "[::]:0", "8976", "127.0.0.1:port"} {
		if _, err := listen(address); exit.Code(err) != exit.BadInputCode {
			t.Errorf("listening at %s gives %v", address, err)
		}
	}
}

func TestRequestsAreGuardedAndBounded(t *testing.T) {
	set := func(setting string) string { return `{"scenario": "frozen-broker", "set": ["` + setting + `"]}` }
	for name, c := range map[string]struct {
		got  *httptest.ResponseRecorder
		want int
	}{
		"own origin":        {request("POST", "/api/index", "{}", "Origin", "http://127.0.0.1:8976"), http.StatusOK},
		"a tunnel":          {request("POST", "/api/index", "{}", "Host", "localhost:9", "Origin", "http://localhost:9"), http.StatusOK},
		"a shared link":     {request("GET", "/", "", "Sec-Fetch-Site", "cross-site"), http.StatusOK},
		"another origin":    {request("POST", "/api/index", "{}", "Origin", "http://example.com"), http.StatusForbidden},
		"another port":      {request("POST", "/api/index", "{}", "Origin", "http://127.0.0.1:3000"), http.StatusForbidden},
		"another site":      {request("POST", "/api/index", "{}", "Sec-Fetch-Site", "cross-site"), http.StatusForbidden},
		"another host name": {request("GET", "/", "", "Host", "localhost.example.com:8976"), http.StatusForbidden},
		"a run by GET":      {request("GET", "/api/run", ""), http.StatusNotFound},
		"a source file":     {request("GET", "/serve.go", ""), http.StatusNotFound},
		"a scenario file":   {request("POST", "/api/run", `{"scenario": "../../scenarios/catalogue/frozen-broker.yaml"}`), http.StatusBadRequest},
		"no JSON":           {request("POST", "/api/run", "{"), http.StatusBadRequest},
		"a large body":      {request("POST", "/api/run", set(strings.Repeat("x", maxQuestionBytes))), http.StatusRequestEntityTooLarge},
		"many sends":        {request("POST", "/api/run", set("load.rate=100000")), http.StatusBadRequest},
		"many queues":       {request("POST", "/api/run", set("cluster.brokers.*.writeQueues=1000")), http.StatusBadRequest},
		"much in B":         {request("POST", "/api/parting", `{"scenario": "frozen-broker", "against": ["duration=100h"]}`), http.StatusBadRequest},
		"a bad setting":     {request("POST", "/api/run", set("client=9")), http.StatusBadRequest},
		"no such send":      {request("POST", "/api/send", `{"scenario": "lesson-queues", "send": -1}`), http.StatusBadRequest},
		"no such lesson":    {request("POST", "/api/lesson", `{"scenario": "frozen-broker"}`), http.StatusBadRequest},
	} {
		if c.got.Code != c.want {
			t.Errorf("%s: status %d, want %d: %.200s", name, c.got.Code, c.want, c.got.Body)
		}
	}
}

func TestTheDownloadAndTheCommandReproduceTheRun(t *testing.T) {
	r := runOf(t, question{Scenario: "lesson-budget", Set: []string{"faults.0.kind=freeze", "description=it's $HOME", "latencyMax=[1,2,3,4,5,6,7]"}})
	want := `simrun run lesson-budget --set faults.0.kind=freeze --set 'description=it'\''s $HOME' --set 'latencyMax=[1,2,3,4,5,6,7]'`
	if r.Command != want {
		t.Errorf("the command is %s, want %s", r.Command, want)
	}
	src, err := scenarios.Parse("download.yaml", []byte(r.YAML))
	if err != nil {
		t.Fatal(err)
	}
	s, err := src.Scenario()
	if err != nil {
		t.Fatal(err)
	}
	again, err := virtual.Run(t.Context(), s, virtual.Options{})
	if err != nil || again.Result.Digest != r.Result.Digest {
		t.Errorf("the downloaded scenario runs differently (%v)", err)
	}
}

func TestTheReelAgreesWithTheResult(t *testing.T) {
	for _, q := range []question{
		{Scenario: "lesson-budget", Set: []string{"faults.0.kind=freeze"}},
		{Scenario: "lesson-async", Set: []string{"mode=async", "client=4.9.8", "sendLatencyFaultEnable=true"}},
	} {
		r := runOf(t, q)
		var endings [3]int64
		for _, a := range r.Reel.Attempts {
			endings[a[colEnding]]++
		}
		if p := r.Result.Producers[0]; endings[endedOK] != p.OK || endings[endedFailed] != p.Failed {
			t.Errorf("%s: the reel ends %v, but %d sends succeeded and %d failed", q.Scenario, endings, p.OK, p.Failed)
		}
	}
}

func TestALongRunComesInReels(t *testing.T) {
	q := question{Scenario: "lesson-hot-queue", Set: []string{"load.rate=500", "sendLatencyFaultEnable=true"}}
	first := runOf(t, q).Reel
	if len(first.Attempts) != reelLength || first.FromS != 0 || first.ToS == nil {
		t.Fatalf("the first reel has %d attempts, from %v to %v", len(first.Attempts), first.FromS, first.ToS)
	}
	q.AtS = *first.ToS + 0.001
	next := runOf(t, q).Reel
	if next.FromS <= 0 || next.FromS > *first.ToS || next.ToS != nil {
		t.Errorf("the next reel runs from %v to %v, and leaves a gap after %v", next.FromS, next.ToS, *first.ToS)
	}
	if !slices.Contains(next.Attempts, first.Attempts[reelLength-100]) {
		t.Error("the reels disagree where they overlap")
	}
	if len(next.Updates) == 0 || len(next.Routes) == 0 {
		t.Error("the next reel forgot the isolation or the route that it starts with")
	}
}

func TestOnlyABuiltInDescriptionIsTranslated(t *testing.T) {
	q := question{Scenario: "lesson-queues", Lang: "zh"}
	if got := runOf(t, q).Setup.Description; !strings.Contains(got, "写队列") {
		t.Errorf("the built-in description is %q", got)
	}
	q.Set = []string{"description=mine"}
	if got := runOf(t, q).Setup.Description; got != "mine" {
		t.Errorf("the user's description is %q", got)
	}
}

// The page asks for its words by key, which no compiler checks.
func TestThePageHasItsWordsAndNothingFromElsewhere(t *testing.T) {
	var sources []byte
	names, _ := fs.Glob(page, "page/*")
	for _, name := range names {
		text, _ := page.ReadFile(name)
		sources = append(sources, bytes.ReplaceAll(text, []byte("http://www.w3.org/2000/svg"), nil)...)
	}
	messages := i18n.Chinese.Area("ui")
	keys := regexp.MustCompile(`\bt\("(\w+)"`).FindAllSubmatch(sources, -1)
	for _, key := range keys {
		if messages[string(key[1])] == "" {
			t.Errorf("there is no message ui.%s", key[1])
		}
	}
	if found := regexp.MustCompile(`https?://\S*|innerHTML|insertAdjacentHTML`).FindAll(sources, -1); len(keys) == 0 || found != nil {
		t.Errorf("the page uses %d messages, and %q", len(keys), found)
	}
}

// BenchmarkRun is the wait for one variant of each catalogue scenario.
func BenchmarkRun(b *testing.B) {
	for _, entry := range scenarios.Catalogue() {
		body, _ := json.Marshal(question{Scenario: entry.Name, Set: []string{"sendLatencyFaultEnable=true"}})
		b.Run(entry.Name, func(b *testing.B) {
			for b.Loop() {
				if w := request("POST", "/api/run", string(body)); w.Code != http.StatusOK {
					b.Fatal(w.Body)
				}
			}
		})
	}
}
