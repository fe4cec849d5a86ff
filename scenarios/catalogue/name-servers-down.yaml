# A cached route never expires, so a producer that has one does not need a name
# server. One that starts during the outage has nothing to go on, until a name
# server is back and a broker has registered with it again.
version: 1
name: name-servers-down
description: Both name servers die; running producers carry on, and a new one cannot send.
duration: 3m
cluster:
  server: 4.9.8
  nameServers: 2
  brokers:
    - {name: broker-a, writeQueues: 4}
    - {name: broker-b, writeQueues: 4}
producers:
  - {name: running, client: 4.9.8, load: {rate: 50}}
  - {name: restarted, client: 4.9.8, start: 50s, load: {rate: 50}}
faults:
  - {at: 30s, for: 60s, kind: kill, target: [ns-1, ns-2]}
expect:
  - running.failed == 0
  - restarted.failed >= 1800  # every send for 40 s, and up to 30 s more
  - restarted.clearS <= 91
