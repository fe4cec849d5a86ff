# Lesson 5. Skip the broker instead, with --set sendLatencyFaultEnable=true.
version: 1
name: lesson-hot-queue
description: One of three brokers refuses every send, and its traffic must go somewhere.
duration: 2m
warmup: 5s
cluster:
  server: 4.9.8
  brokers:
    - {name: broker-a}
    - {name: broker-b}
    - {name: broker-c}
producers:
  - {name: orders, client: 4.9.8, threads: 2, load: {pause: 100ms}}
faults:
  - {at: 5s, kind: error, code: SERVICE_NOT_AVAILABLE, target: broker-a}
expect:
  - failed == 0
