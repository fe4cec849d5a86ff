# Lesson 6. Drop the inverted test, with --set client=4.8.0.
version: 1
name: lesson-last-resort
description: Retries on 4.7.1 overwrite the cached queue list.
duration: 2m
warmup: 60s                   # count only what happens after the recovery
cluster:
  server: 4.9.8
  brokers:
    - {name: broker-a}
    - {name: broker-b}
producers:
  - name: orders
    client: 4.7.1
    threads: 1
    load: {pause: 50ms}
    sendLatencyFaultEnable: true
    notAvailableDuration: [0, 0, 1s, 1s, 1s, 1s, 1s]
faults:
  - {at: 10s, for: 40s, kind: error, code: SYSTEM_ERROR, target: broker-a}
expect:
  - failed == 0
