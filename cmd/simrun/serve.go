package main

import (
	"context"

	"github.com/spf13/cobra"

	"example.com/simrun/sim/tcp"
)

func newServeCommand() *cobra.Command {
	var scenario scenarioFlags
	var options tcp.ServeOptions
	var output outputFlags
	cmd := &cobra.Command{
		Use:   "serve SCENARIO",
		Short: "Run a scenario's cluster for real RocketMQ clients",
		Long: `serve runs the scenario's name servers, brokers and faults on real sockets, for
your own application to send to. The scenario's producers do not run, and
nothing can be consumed.

The first line of output is NAMESRV_ADDR=host:port, and the faults' times count
from it. With --json that line goes to stderr. Each fault is logged as it starts
and ends. On Ctrl-C, serve reports where the messages went, as the brokers saw it.`,
		Example: `  simrun serve frozen-broker                          # on 127.0.0.1:9876
  simrun serve frozen-broker --set faults.0.at=10s
  simrun serve outage.yaml --listen 127.0.0.1:0 --for 3m --json`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			src, s, err := scenario.load(cmd, args[0])
			if err != nil {
				return err
			}
			if err := output.check(cmd, s.Name); err != nil {
				return err
			}
			options.Address, options.Log, options.Lang = cmd.OutOrStdout(), cmd.ErrOrStderr(), language(cmd)
			if output.json {
				options.Address = options.Log
			}
			rec, err := tcp.Serve(cmd.Context(), s, options)
			if err != nil {
				return err
			}
			rec.Plan.Source = string(src.YAML())
			// Ctrl-C is how serve ends, so it must not stop the report too.
			return output.show(context.WithoutCancel(cmd.Context()), cmd, rec)
		},
	}
	scenario.add(cmd)
	output.add(cmd)
	cmd.Flags().StringVar(&options.Listen, "listen", "127.0.0.1:9876", "the first name server's `ADDR`; port 0 takes a free one, as the other servers do")
	cmd.Flags().DurationVar(&options.For, "for", 0, "stop after this long (default: on Ctrl-C)")
	return cmd
}
