package main

import (
	"github.com/spf13/cobra"

	"example.com/simrun/sim/replay"
)

func newReplayCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "replay TRACE...",
		Short: "Check queue selection against recorded traces",
		Long: `replay runs selection traces through simrun's queue selection and fault table.

A trace has one JSON object a line: the setup, then steps.

  {"client":"4.9.8","faultEnable":true,"route":[{"broker":"a","writeQueues":2},{"broker":"b","writeQueues":2}],"counter":0}
  {"t":0,"op":"update","broker":"a","latency":5,"isolation":true}
  {"t":1,"op":"select","last":"a","broker":"b","queue":0}

A select that holds a result is compared with it; one that holds none is just
run. TRACE is a file, a folder of .jsonl files, or - for stdin. The exit code is
1 if a decision differs.`,
		Example: `  simrun replay outage.jsonl
  simrun replay traces/                # every .jsonl file under the folder
  simrun replay --json outage.jsonl    # {"broker":"b","queue":0} for each select`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			traces, err := replay.Open(paths, cmd.InOrStdin())
			if err != nil {
				return err
			}
			return replay.Check(cmd.Context(), traces, replay.Output{
				JSON: asJSON, Lang: language(cmd), Stdout: cmd.OutOrStdout(), Stderr: cmd.ErrOrStderr(),
			})
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print each select's broker and queue as a line of JSON")
	return cmd
}
