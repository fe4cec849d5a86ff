package scenarios

import (
	"encoding/json"
	"fmt"
)

// Schema returns the JSON Schema of scenario files, for editors. It knows the
// keys and their types; only Source.Scenario checks references and totals.
func Schema() []byte {
	schema := scenarioShape.JSONSchema()
	schema["title"] = "simrun scenario"
	encoded, err := json.MarshalIndent(schema, "", "  ")
	if err != nil {
		panic(fmt.Sprintf("the scenario schema cannot be written: %v", err))
	}
	return append(encoded, '\n')
}
