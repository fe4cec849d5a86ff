name: busy
description: 64 closed-loop threads on four brokers, one of which freezes now and then.
duration: 1m
cluster:
  network: {latency: {p50: 1390us, p99: 9200us}}
  brokers:
    - &broker {name: broker-a, writeQueues: 8, sendMessageThreadPoolNums: 64, latency: {p50: 5ms, p99: 16ms}}
    - {<<: *broker, name: broker-b}
    - {<<: *broker, name: broker-c}
    - {<<: *broker, name: broker-d}
producers:
  - {name: load, threads: 64, load: {pause: 0ms}, sendLatencyFaultEnable: true}
faults:
  - {at: 27s, for: 6s, every: 60s, kind: freeze, target: broker-a}
