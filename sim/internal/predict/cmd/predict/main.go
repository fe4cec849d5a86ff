// Command predict prints the model's predictions beside recordings of real
// clusters, and fails if they are too far apart.
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"example.com/simrun/sim/internal/predict"
)

func main() {
	log.SetFlags(0)
	for _, dir := range os.Args[1:] {
		recordings, err := predict.Find(dir)
		if err != nil {
			log.Fatal(err)
		}
		var all []*predict.Prediction
		for _, r := range recordings {
			p, err := predict.Predict(context.Background(), r)
			if err != nil {
				log.Fatal(err)
			}
			fmt.Printf("### %s\n\n%s\n", r.Name, p.Table())
			all = append(all, p)
		}
		fmt.Println(predict.Judge(all))
	}
}
