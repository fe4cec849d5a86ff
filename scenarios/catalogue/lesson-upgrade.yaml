# Lesson 8. Upgrade the client, with --set client=5.1.4.
version: 1
name: lesson-upgrade
description: A one-minute freeze, met by the last client with the old fault table.
duration: 3m
cluster:
  brokers:
    - {name: broker-a}
    - {name: broker-b}
producers:
  # lesson-table says why there is an overhead.
  - {name: orders, client: 5.1.3, threads: 1, overhead: 2ms, load: {pause: 30ms}, sendLatencyFaultEnable: true}
faults:
  - {at: 30s, for: 60s, kind: freeze, target: broker-a}
expect:
  - avoidS <= 5
