package main

import (
	"github.com/spf13/cobra"

	"example.com/simrun/scenarios"
)

func newSchemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "schema",
		Short: "Print the JSON Schema of scenario files",
		Long: `Schema prints a JSON Schema with which editors complete and check scenarios.
Save it, and start a scenario with this line:

  # yaml-language-server: $schema=scenario.schema.json`,
		Example: `  simrun schema > scenario.schema.json`,
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := cmd.OutOrStdout().Write(scenarios.Schema())
			return err
		},
	}
}
