package main

import "github.com/spf13/cobra"

var registered []func() *cobra.Command

func register(build func() *cobra.Command) bool {
	registered = append(registered, build)
	return true
}

func commands() []*cobra.Command {
	all := make([]*cobra.Command, len(registered))
	for i, build := range registered {
		all[i] = build()
	}
	return all
}
