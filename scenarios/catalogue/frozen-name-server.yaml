# A client stays with one name server for as long as that connection is open,
# and up to 4.9.0 a timeout does not close it. So the instances that happen to
# use ns-1 never ask ns-2, and never hear that broker-a has died. From 4.9.1
# they move on after one failed poll.
#
#   simrun compare frozen-name-server --vary client=4.9.0,4.9.1
version: 1
name: frozen-name-server
description: A name server hangs, and old clients on it keep a dead broker in their route.
duration: 5m
cluster:
  server: 4.9.8
  nameServers: 2
  brokers:
    - {name: broker-a, writeQueues: 4}
    - {name: broker-b, writeQueues: 4}
producers:
  - name: events
    client: 4.9.0
    instances: 12             # each picks its name server at random
    mode: async
    load: {rate: 120}
    sendLatencyFaultEnable: false
faults:
  - {at: 20s, for: 200s, kind: freeze, target: ns-1}
  - {at: 30s, kind: kill, target: broker-a}
expect:
  - clearS >= 190             # sends fail for the rest of the freeze
  - clearS <= 265             # and until a registration and a poll after it
  - failed >= 1000
