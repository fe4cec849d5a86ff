# Lesson 4. Turn the fault table on, with --set sendLatencyFaultEnable=true.
version: 1
name: lesson-table
description: A one-minute freeze, and the twelve minutes that follow it.
duration: 14m
cluster:
  server: 4.9.8
  brokers:
    - {name: broker-a}
    - {name: broker-b}
producers:
  # The overhead makes every timeout overspend the budget. With exactly 0 ms
  # left, a retry would time out too, and isolate the healthy broker.
  - {name: orders, client: 4.9.8, threads: 1, overhead: 2ms, load: {pause: 100ms}}
faults:
  - {at: 60s, for: 60s, kind: freeze, target: broker-a}
expect:
  - failed <= 2%
