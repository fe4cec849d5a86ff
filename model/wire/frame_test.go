package wire

import (
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t testing.TB, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func failsWith(t testing.TB, want string, err error) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want one with %q", err, want)
	}
}

func unhex(t testing.TB, text string) []byte {
	data, err := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
	must(t, err)
	return data
}

func reparse(t testing.TB, f *Frame) *Frame {
	data, err := f.Append(nil)
	must(t, err)
	again := &Frame{}
	must(t, again.Parse(data))
	return again
}

func withJSONHeader(header string) []byte {
	data := binary.BigEndian.AppendUint32(nil, uint32(4+len(header)))
	return append(binary.BigEndian.AppendUint32(data, uint32(len(header))), header...)
}

const binaryLookup = "00000025 01000021 0069 00 01DF 00000001 00000000 00000000 0000000C 0005 746F706963 00000001 54"

func TestBinaryHeaderLayout(t *testing.T) {
	want := Frame{Encoding: Binary, Code: 105, Language: "JAVA", Version: 479, Opaque: 1, Fields: []Field{{"topic", "T"}}}
	var got Frame
	must(t, got.Parse(unhex(t, binaryLookup)))
	equal(t, want, got)
	data, err := want.Append([]byte{0xEE})
	must(t, err)
	equal(t, unhex(t, "EE"+binaryLookup), data)
}

func TestJSONHeadersOfOtherClients(t *testing.T) {
	for header, want := range map[string]Frame{
		`{"code":10,"language":"GO","version":317,"opaque":-3,"flag":0,"remark":"","extFields":null}`: {
			Code: 10, Language: "GO", Version: 317, Opaque: -3, EmptyRemark: true,
		},
		` { "extFields" : {"queueId": 2, "batch": false, "gone": null}, "language": 1, "new": [{"a": [null]}] } `: {
			Language: "CPP", Fields: []Field{{"queueId", "2"}, {"batch", "false"}},
		},
		`{"remark":"\ud83d\ude80 \ud83d! \/\t\u00e9"}`: {Remark: "🚀 \uFFFD! /\té"},
	} {
		var got Frame
		must(t, got.Parse(withJSONHeader(header)))
		equal(t, want, got)
	}
}

func TestJSONHeaderIsStandardJSON(t *testing.T) {
	text := "\x00\x01\"\\\n<é🚀"
	data, err := (&Frame{Remark: text, Fields: []Field{{text, text}}}).Append(nil)
	must(t, err)
	var got struct {
		Remark    string
		ExtFields map[string]string
	}
	must(t, json.Unmarshal(data[prefixSize:], &got))
	equal(t, text, got.Remark)
	equal(t, map[string]string{text: text}, got.ExtFields)
}

func TestBadFramesAreExplained(t *testing.T) {
	for want, data := range map[string][]byte{
		"inside its length":         unhex(t, "0000"),
		"cut short: 40 of 41":       unhex(t, binaryLookup)[:40],
		"1 bytes follow":            unhex(t, binaryLookup+"00"),
		"over the limit":            unhex(t, "00FFFFFD"),
		"no room for a header":      unhex(t, "00000003"),
		"unknown header encoding 7": unhex(t, "00001000 07000000"),
		"does not fit":              unhex(t, "00000005 00000002 7B"),
		"TLS":                       unhex(t, "16030100"),
		"runs past the end":         unhex(t, strings.Replace(binaryLookup, "00000001 54", "FFFFFFFF 54", 1)),
		"a 32-bit integer":          withJSONHeader(`{"code":4294967296}`),
		"valid escapes":             withJSONHeader(`{"remark":"\x"}`),
		"a string that ends":        withJSONHeader(`{"remark":"\`),
		"nothing more":              withJSONHeader("{}\x00"),
		"less nesting":              withJSONHeader(`{"a":` + strings.Repeat("[", 1000)),
	} {
		failsWith(t, want, new(Frame).Parse(data))
	}
}

func TestTheLargestFrameIsTheLimit(t *testing.T) {
	f := Frame{Encoding: Binary, Body: make([]byte, MaxFrame-prefixSize-21)}
	equal(t, len(f.Body), len(reparse(t, &f).Body))
	f.Remark = "x"
	data, err := f.Append([]byte("kept"))
	failsWith(t, "over the limit", err)
	equal(t, "kept", string(data))
}
