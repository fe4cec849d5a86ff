package wire

import (
	"bytes"
	"encoding/json"
	"testing"
	"unicode/utf8"

	"example.com/simrun/model/protocol"
	"example.com/simrun/model/release"
)

// FuzzFrame takes any bytes as far as they go: to a frame, to its messages, to
// a command, and to the reply. What parses must encode to the same frame.
func FuzzFrame(f *testing.F) {
	for _, exchange := range exchanges() {
		for _, encoding := range []Encoding{JSON, Binary} {
			client, server := &Session{Encoding: encoding}, &Session{Encoding: encoding}
			pass(f, client, server, exchange[0])
			exchange[1].Reply = true
			request, _ := client.Append(nil, &exchange[0])
			reply, _ := server.Append(nil, &exchange[1])
			f.Add(request[:min(len(request), 1000)])
			f.Add(reply)
		}
	}
	compressed, _ := new(Session).Append(nil, new(sendOf(protocol.Item{Body: make([]byte, compressFrom)})))
	f.Add(compressed)
	f.Fuzz(func(t *testing.T, data []byte) {
		var frame Frame
		if frame.Parse(data) != nil {
			return
		}
		equal(t, &frame, reparse(t, &frame))
		_, _ = frame.Items()
		for _, code := range []protocol.Code{protocol.SendBatch, protocol.GetRoute, protocol.GetMaxOffset} {
			s, asked := &Session{}, request{code: code}
			if code.IsSend() {
				asked.message = filler(1, 1)
			}
			s.sent.put(frame.Opaque, asked)
			if c, err := s.Decode(&frame); err == nil && !c.Reply {
				equal(t, frame.Opaque, frameOf(t, s, new(c.Answer(protocol.Success, ""))).Opaque)
			}
		}
	})
}

// FuzzJSONHeader holds the scanner to encoding/json, on what both accept.
func FuzzJSONHeader(f *testing.F) {
	f.Add(`{"code":1,"remark":"a\u0001\ud83d\ude80\"","extFields":{"a":"b"},"x":[1.5e3,true,null,{}]}`)
	f.Fuzz(func(t *testing.T, header string) {
		var frame Frame
		var want map[string]any
		if frame.parseJSON(header) != nil || !utf8.ValidString(header) || json.Unmarshal([]byte(header), &want) != nil {
			return
		}
		if remark, ok := want["remark"].(string); ok {
			equal(t, remark, frame.Remark)
		}
	})
}

func FuzzRoute(f *testing.F) {
	f.Add(appendRoute(nil, sampleRoute, release.Dialect{MisspellsSysFlag: true}, false))
	f.Add(appendRoute(nil, sampleRoute, release.Dialect{ActingMasters: true}, true))
	f.Fuzz(func(t *testing.T, body []byte) {
		if route, err := ParseRoute(body); err == nil {
			again, err := ParseRoute(appendRoute(nil, route, release.Dialect{}, false))
			must(t, err)
			equal(t, route, again)
		}
	})
}

// FuzzBody tries a send's body as a batch and as zlib, and its properties.
func FuzzBody(f *testing.F) {
	batch, _ := appendRecord(nil, 1, []byte("body"), []byte("UNIQ_KEY\x01K\x02"))
	f.Add(bytes.Repeat(batch, 2), "TAGS\x01a\x02UNIQ_KEY\x01"+ownKeyMark+"00000000000000000001")
	f.Add(deflate(nil, batch), "")
	f.Fuzz(func(t *testing.T, body []byte, properties string) {
		size := 0
		if eachRecord(body, func(_ int32, body, properties []byte) { size += recordOverhead + len(body) + len(properties) }) == nil {
			equal(t, len(body), size)
		}
		_, _ = inflate(body, compressedBit)
		key := uniqueKeyIn(properties)
		equal(t, parseProperties(properties)[PropertyUniqueKey], key)
		messageID(key)
		ParseOffsetID(key)
	})
}
