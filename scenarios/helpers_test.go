package scenarios

import (
	"bytes"
	"compress/gzip"
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"example.com/simrun/internal/exit"
	"example.com/simrun/internal/keyvalue"
)

var update = flag.Bool("update", false, "rewrite the schema, the manual's tables and the expected imports")

// minimal has nothing but what is required.
const minimal = `duration: 1m
cluster:
  brokers:
    - name: broker-a
    - name: broker-b
producers:
  - {}
`

// load reads a scenario with overrides, each written KEY=VALUE.
func load(text string, sets ...string) (*Scenario, error) {
	src, err := Parse("s.yaml", []byte(text))
	if err == nil {
		src, err = keyvalue.Apply(src, sets)
	}
	if err != nil {
		return nil, err
	}
	return src.Scenario()
}

func mustLoad(t *testing.T, text string, sets ...string) *Scenario {
	t.Helper()
	s, err := load(text, sets...)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// refused demands an error of bad input that holds each of the texts.
func refused(t *testing.T, err error, texts ...string) {
	t.Helper()
	if err == nil || exit.Code(err) != exit.BadInputCode {
		t.Errorf("got %v, want bad input with %q", err, texts)
		return
	}
	contains(t, err.Error(), texts...)
}

func contains(t *testing.T, got string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(got, text) {
			t.Errorf("%q is not in:\n%s", text, got)
		}
	}
}

// fresh demands that a generated file holds want.
func fresh(t *testing.T, path, want string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	equal(t, path+" is stale; run 'go test ./scenarios -update'", readFile(t, path), want)
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// savings are the ways in which people's tools save the same text.
var savings = map[string]func(string) string{
	"BOM":              func(s string) string { return "\ufeff" + s },
	"CRLF":             func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
	"CR":               func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
	"no final newline": func(s string) string { return strings.TrimSuffix(s, "\n") },
	"hard spaces":      func(s string) string { return strings.ReplaceAll(s, ": ", ":\u00a0") },
	"UTF-16LE":         encodeAs(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
	"UTF-16BE":         encodeAs(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
	"UTF-16, no BOM":   encodeAs(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)),
	"GBK":              encodeAs(simplifiedchinese.GBK),
	"gzip":             gzipped,
	"gzip of GBK":      func(s string) string { return gzipped(encodeAs(simplifiedchinese.GBK)(s)) },
}

func encodeAs(e encoding.Encoding) func(string) string {
	return func(s string) string {
		encoded, err := e.NewEncoder().String(s)
		if err != nil {
			panic(err)
		}
		return encoded
	}
}

func gzipped(s string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write([]byte(s)) // a buffer takes everything
	_ = w.Close()
	return out.String()
}
