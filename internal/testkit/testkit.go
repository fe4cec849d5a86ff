// Package testkit finds what tests need outside their own folder. Its
// subpackages run child processes, Java programs and real RocketMQ releases.
//
// Nothing here skips a test: a suite that was asked for by its build tag fails
// when something that it needs is missing.
package testkit

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

// FindRoot returns the repository's top folder, looking up from the working
// directory.
func FindRoot() (string, error) {
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	for {
		// Nested modules have a go.mod too, but no command.
		if _, err := os.Stat(filepath.Join(dir, "cmd", "simrun", "main.go")); err == nil {
			return dir, nil
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return "", errors.New("the working directory is not inside the simrun repository")
		}
		dir = parent
	}
}

// Root returns a path under the repository's top folder.
func Root(t testing.TB, elem ...string) string {
	t.Helper()
	root, err := FindRoot()
	if err != nil {
		t.Fatal(err)
	}
	return filepath.Join(root, filepath.Join(elem...))
}

// Shared returns a path under the folder "shared" beside the repository, which
// holds the recordings of real RocketMQ. The test fails if it does not exist.
func Shared(t testing.TB, elem ...string) string {
	t.Helper()
	path := Root(t, "..", "shared", filepath.Join(elem...))
	if _, err := os.Stat(path); err != nil {
		t.Fatalf("tests tagged truth need the folder shared beside the repository: %v", err)
	}
	return path
}
