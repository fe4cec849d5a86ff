# Up to 5.1.3, selection walks from the counter's position to the first queue
# that is available. All four of broker-a's positions lead to broker-b's queue
# 0, so its consumer gets five times its share. From 5.1.4 each step advances
# the counter, and the four queues get a quarter each.
#
#   simrun compare hot-queue --vary client=5.1.3,5.1.4
version: 1
name: hot-queue
description: With broker-a isolated, queue 0 of broker-b takes 5/8 of all messages.
duration: 2m
warmup: 15s                   # count only the time in which broker-a is out
cluster:
  server: 4.9.8
  brokers:
    - {name: broker-a, writeQueues: 4}
    - {name: broker-b, writeQueues: 4}
producers:
  - name: orders
    client: 4.9.8
    threads: 4
    load: {pause: 20ms}
    sendLatencyFaultEnable: true
faults:
  - {at: 10s, kind: slow, target: broker-a, latency: 2500ms}   # worth 120 s of isolation
expect:
  - failed == 0
  - hottestQueue >= 62%
  - hottestQueue <= 63%
