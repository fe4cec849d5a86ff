# make          builds ./simrun
# make test     needs only Go
# The other targets say what they need.

GO      ?= go
SHARED  ?= ../shared
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
SLOW    := slow,truth,jvm,browser

.PHONY: simrun demo test test-slow test-race lint dist clean

simrun:
	$(GO) build -o $@ ./cmd/simrun

demo: simrun
	./simrun run

test:
	$(GO) test ./...

# Needs a JDK, Maven, Chromium and the recordings in ../shared/truth.
test-slow:
	$(GO) test -timeout 20m -tags $(SLOW) ./...

# Needs a C compiler.
test-race:
	$(GO) test -race ./sim/tcp/...

# Needs golangci-lint.
lint:
	$(GO) build ./...
	$(GO) vet -tags $(SLOW) ./...
	golangci-lint run ./...

# Needs tar, zip and sha256sum (or shasum).
PLATFORMS := linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
dist:
	rm -rf dist
	set -e; for platform in $(PLATFORMS); do \
		os=$${platform%/*}; arch=$${platform#*/}; name=simrun_$(VERSION)_$${os}_$$arch; \
		mkdir -p dist/$$name; cp -R README.md README.zh-CN.md docs dist/$$name; \
		CGO_ENABLED=0 GOOS=$$os GOARCH=$$arch $(GO) build -trimpath -ldflags '-s -w -X main.version=$(VERSION)' -o dist/$$name/ ./cmd/simrun; \
		if [ $$os = windows ]; then (cd dist && zip -qr $$name.zip $$name); else tar -C dist -czf dist/$$name.tar.gz $$name; fi; \
		rm -r dist/$$name; \
	done
	cd dist && $$(command -v sha256sum || echo shasum -a 256) simrun_* > SHA256SUMS

clean:
	rm -rf simrun simrun-out dist
