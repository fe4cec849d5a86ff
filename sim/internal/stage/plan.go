package stage

import (
	"example.com/simrun/internal/record"
	"example.com/simrun/model/protocol"
	"example.com/simrun/scenarios"
)

// Plan describes a scenario to the collector and the reports.
func Plan(s *scenarios.Scenario) record.Plan {
	plan := record.Plan{
		Scenario: s.Name, Description: s.Description, Seed: s.Seed,
		Duration: s.Duration, Warmup: s.Warmup, SlowAfter: s.SlowAfter,
		Server: s.Cluster.Server.Name,
		Expect: s.Expect, Assumed: s.Assumed, Warnings: s.Warnings,
	}
	for _, b := range s.Cluster.Brokers {
		planned := record.BrokerPlan{Name: b.Name, Writable: b.HasMaster && b.Perm&protocol.PermWrite != 0}
		if b.HasTopic {
			planned.Queues = b.WriteQueues
		}
		plan.Brokers = append(plan.Brokers, planned)
	}
	for _, p := range s.Producers {
		plan.Producers = append(plan.Producers, record.ProducerPlan{
			Name: p.Name, Topic: p.Topic, Client: p.Client.Name, Mode: string(p.Mode),
			Instances: p.Instances, Threads: p.Threads, FaultEnable: p.Settings.SendLatencyFaultEnable,
		})
	}
	return plan
}
