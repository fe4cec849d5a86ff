# It has no fault table, and up to v2.1.2 a sync retry does not avoid the broker
# that just failed. With eight queues on each broker, all four attempts can land
# on broker-a. The Java client beside it loses nothing.
version: 1
name: go-client
description: The Go client retries on the next queue, which is often on the dead broker.
duration: 2m
cluster:
  server: 4.9.8
  brokers:
    - {name: broker-a, writeQueues: 8}
    - {name: broker-b, writeQueues: 8}
producers:
  - {name: go, client: go-2.1.2, start: 0s, load: {rate: 50}}
  - {name: java, client: 4.9.8, start: 0s, load: {rate: 50}}
faults:
  - {at: 35s, for: 45s, kind: kill, target: broker-a}
expect:
  - go.failed >= 100
  - java.failed <= 1
