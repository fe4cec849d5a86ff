package producer

import (
	"errors"
	"fmt"
	"maps"
	"net"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/simrun/internal/exit"
	"example.com/simrun/scenarios"
)

// Config describes a producer. Only NameServers is required.
type Config struct {
	// NameServers are addresses, as host:port.
	NameServers []string
	// Group is the producer group. The default is "simrun".
	Group string
	// Client is the release to behave as: a Java one such as "4.9.8", or
	// "go-2.1.2". The default is that of scenarios.
	Client string
	// Settings are a producer's settings under their Java names, written as in
	// a scenario: "sendLatencyFaultEnable": "true", "latencyMax": "[50, 1s]".
	Settings map[string]string
}

const defaultGroup = "simrun"

var legalGroup = regexp.MustCompile(`^[%|a-zA-Z0-9_-]{0,255}$`)

// blank is the scenario in which settings are read, so that they have the same
// names, defaults and checks as in a simulation.
const blank = `{duration: 1m, cluster: {brokers: [{name: a}, {name: b}]}, producers: [{name: producer}]}`

// workload lists the keys of a scenario's producer that are not its settings.
var workload = []string{
	"name", "topic", "client", "instances", "threads", "mode", "load", "start", "stop", "messageBytes", "batch", "keys", "overhead",
}

func (c *Config) check() (*scenarios.Scenario, error) {
	if err := errors.Join(checkAddresses(c.NameServers), checkGroup(c.Group)); err != nil {
		return nil, exit.BadInput(err)
	}
	source, err := scenarios.Parse("settings", []byte(blank))
	if err == nil && c.Client != "" {
		source, err = source.With("producers.0.client", strconv.Quote(c.Client))
	}
	for _, key := range slices.Sorted(maps.Keys(c.Settings)) {
		if first, _, _ := strings.Cut(key, "."); slices.Contains(workload, first) {
			return nil, exit.BadInput(fmt.Errorf("%q describes a scenario's load, and is not a setting of the client", key))
		}
		if err == nil {
			source, err = source.With("producers.0."+key, c.Settings[key])
		}
	}
	if err != nil {
		return nil, reworded(err)
	}
	s, err := source.Scenario()
	if err != nil {
		return nil, reworded(err)
	}
	for i, warning := range s.Warnings {
		s.Warnings[i] = unwrap.Replace(warning)
	}
	return s, nil
}

// unwrap takes the blank scenario out of messages, as the user never wrote it.
var unwrap = strings.NewReplacer(
	" in the scenario", " in the settings", "settings: ", "", "--set producers.0.", "setting ", "producers.producer.", "")

var doubled = regexp.MustCompile(`(?m)^(setting [^:]*): [^ :]*:`)

func reworded(err error) error {
	return exit.BadInput(errors.New(doubled.ReplaceAllString(unwrap.Replace(err.Error()), "$1:")))
}

func checkAddresses(addrs []string) error {
	if len(addrs) == 0 {
		return errors.New("no name server is given, and there is no default")
	}
	for _, addr := range addrs {
		host, port, err := net.SplitHostPort(addr)
		if number, bad := strconv.ParseUint(port, 10, 16); err != nil || bad != nil || host == "" || number == 0 {
			return fmt.Errorf("name server %q: write host:port, such as 127.0.0.1:9876", addr)
		}
	}
	return nil
}

func checkGroup(group string) error {
	if !legalGroup.MatchString(group) {
		return fmt.Errorf("group %q: use up to 255 letters, digits and %%|_-", group)
	}
	return nil
}
