# SYSTEM_BUSY is the commonest error in production, and broker-b is idle. Yet it
# joined the codes that a sync send retries only in 5.3.0. From 4.9.2 you can
# add it yourself, with addRetryResponseCode.
#
#   simrun compare busy-replies --vary client=5.2.0,5.3.0
version: 1
name: busy-replies
description: broker-a sheds a fifth of its sends, and 5.2.0 retries none of them.
duration: 2m
cluster:
  server: 5.3.3
  brokers:
    - {name: broker-a, writeQueues: 4}
    - {name: broker-b, writeQueues: 4}
producers:
  - name: orders
    client: 5.2.0
    load: {rate: 100}
    sendLatencyFaultEnable: false
faults:
  - {at: 30s, for: 60s, kind: error, target: broker-a, code: SYSTEM_BUSY, ratio: 0.2}
expect:
  - failed >= 4%              # a fifth of half the sends, for half the run
  - failed <= 6%
