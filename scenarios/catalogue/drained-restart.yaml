# The way to take a broker down. wipeWritePerm changes only the route, so the
# broker goes on storing what it is sent until every producer has polled. After
# that it can stop unseen, even by an old async client that would not retry. The
# restart registers it anew, which also undoes the wipe.
version: 1
name: drained-restart
description: broker-a's write permission is wiped before it is stopped; no send notices.
duration: 3m
cluster:
  server: 4.9.8
  brokers:
    - {name: broker-a, writeQueues: 4}
    - {name: broker-b, writeQueues: 4}
producers:
  - name: orders
    client: 4.7.1
    instances: 4
    mode: async
    load: {rate: 100}
faults:
  - {at: 20s, for: 80s, kind: drain, target: broker-a}
  - {at: 60s, for: 40s, kind: stop, target: broker-a}
expect:
  - failed == 0
  - firstAttemptFailed == 0
  - routeDropS <= 30.1
