// Command predict prints the model's predictions beside recordings of real
// clusters, and fails if they are too far apart.
//
//	predict [-docs DIR] FOLDER...
//
// Each FOLDER holds recordings, and is scored by itself. With -docs, the tables
// and the picture in that folder's fidelity.md are rewritten instead.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/simrun/reports/internal/fidelity"
)

// marker is the line of fidelity.md from which the page is generated.
const marker = "<!-- The rest of this page is written by make fidelity-docs. -->\n"

func main() {
	log.SetFlags(0)
	docs := flag.String("docs", "", "the folder of the manual to update")
	flag.Parse()

	var text strings.Builder
	var all []*fidelity.Prediction
	good := true
	for _, dir := range flag.Args() {
		predictions, err := fidelity.PredictAll(context.Background(), dir)
		if err != nil {
			log.Fatal(err)
		}
		score := fidelity.Judge(predictions)
		var names []string
		for _, p := range predictions {
			names = append(names, p.Name)
		}
		fmt.Fprintf(&text, "\n### %s\n\n%s\n", strings.Join(names, ", "), score)
		for _, p := range predictions {
			fmt.Fprintf(&text, "\n<details><summary>%s</summary>\n\n%s\n</details>\n", p.Name, p.Table())
		}
		all, good = append(all, predictions...), good && score.Good()
	}
	if *docs != "" {
		if err := update(*docs, text.String(), all); err != nil {
			log.Fatal(err)
		}
		return
	}
	if fmt.Print(text.String()); !good {
		log.Fatal("the predictions miss their targets")
	}
}

func update(docs, tables string, all []*fidelity.Prediction) error {
	path := filepath.Join(docs, "fidelity.md")
	old, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	prose, _, found := strings.Cut(string(old), marker)
	i := slices.IndexFunc(all, func(p *fidelity.Prediction) bool { return p.Name == "blackhole" })
	if !found || i < 0 {
		return fmt.Errorf("%s needs its marker, and a recording named blackhole", path)
	}
	figure, err := all[i].Overlay("4.9.8-async-off", "4.9.8-async-on", "4.9.8-sync-off", "5.3.3-async-off")
	if err != nil {
		return err
	}
	picture, _ := figure.PNG()
	if err := os.WriteFile(filepath.Join(docs, "images", "fidelity.png"), picture, 0o644); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(prose+marker+tables), 0o644)
}
