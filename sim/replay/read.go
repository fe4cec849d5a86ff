package replay

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"example.com/simrun/internal/exit"
)

// Open reads the traces at some paths. A folder stands for the .jsonl files
// under it, and "-" for stdin. The error lists every trace that is bad.
func Open(paths []string, stdin io.Reader) ([]*Trace, error) {
	var traces []*Trace
	var problems []error
	for _, path := range paths {
		files, err := filesAt(path)
		problems = append(problems, err)
		for _, file := range files {
			t, err := open(file, stdin)
			traces, problems = append(traces, t), append(problems, err)
		}
	}
	if err := errors.Join(problems...); err != nil {
		return nil, exit.BadInput(err)
	}
	return traces, nil
}

func filesAt(path string) (files []string, err error) {
	if info, err := os.Stat(path); path == "-" || err != nil || !info.IsDir() {
		return []string{path}, nil //nolint:nilerr // opening it gives the better message
	}
	err = fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && filepath.Ext(name) == ".jsonl" {
			files = append(files, filepath.Join(path, name))
		}
		return err
	})
	if err == nil && len(files) == 0 {
		err = errors.New("no .jsonl file in this folder")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return files, nil
}

func open(path string, stdin io.Reader) (*Trace, error) {
	if path == "-" {
		return read("stdin", stdin)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return read(path, file)
}

// read reads a trace up to its first error, which names the line.
func read(name string, r io.Reader) (*Trace, error) {
	t := &Trace{name: name}
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, maxLineBytes)
	line := 1
	for ; lines.Scan(); line++ {
		text := bytes.TrimSpace(bytes.TrimPrefix(lines.Bytes(), []byte("\uFEFF")))
		if len(text) == 0 {
			continue
		}
		if err := t.add(text, line); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, line, err)
		}
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return nil, fmt.Errorf("%s:%d: the line is longer than %d MiB", name, line, maxLineBytes>>20)
	case err != nil:
		return nil, fmt.Errorf("%s: %w", name, err)
	case t.setup.Client == "":
		return nil, fmt.Errorf("%s: the trace is empty", name)
	}
	return t, nil
}

func (t *Trace) add(text []byte, line int) error {
	if t.setup.Client == "" {
		if err := decode(text, &t.setup); err != nil {
			return fmt.Errorf("in the setup: %w", err)
		}
		return t.setup.complete()
	}
	if len(t.steps) == maxSteps {
		return fmt.Errorf("the trace has more than %d steps", maxSteps)
	}
	s := step{line: line}
	if err := decode(text, &s); err != nil {
		return err
	}
	var previousMillis int64
	if len(t.steps) > 0 {
		previousMillis = *t.steps[len(t.steps)-1].T
	}
	t.steps = append(t.steps, s)
	return s.check(previousMillis)
}

// decode reads a line that holds one JSON object with known fields.
func decode[T setup | step](text []byte, into *T) error {
	if text[0] != '{' {
		return errors.New("not a JSON object")
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%q must be %s, not this %s", mismatch.Field, typeNames[mismatch.Type.Kind().String()], mismatch.Value)
	}
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("the line ends in the middle of its JSON object")
	case err != nil:
		return errors.New(strings.TrimPrefix(err.Error(), "json: "))
	case decoder.InputOffset() < int64(len(text)):
		return errors.New("text follows the JSON object")
	}
	return nil
}

var typeNames = map[string]string{
	"bool": "true or false", "string": "a string", "slice": "a list", "struct": "an object",
	"int32": "a whole number of 32 bits", "int64": "a whole number",
}
