# A firewall rule or a bad route. The broker is healthy and keeps registering,
# so it never leaves the route, and only the producer can help itself. 5.3.3
# isolates it for 10 s at a time, and pays with a timeout on every return.
version: 1
name: partition
description: One application cannot reach broker-a, though the name server can.
duration: 3m
cluster:
  server: 5.3.3
  brokers:
    - {name: broker-a, writeQueues: 4}
    - {name: broker-b, writeQueues: 4}
producers:
  - {name: orders, client: 5.3.3, load: {pause: 100ms}, sendLatencyFaultEnable: true}
  - {name: billing, client: 5.3.3, load: {pause: 100ms}, sendLatencyFaultEnable: true}
faults:
  - {at: 30s, for: 90s, kind: partition, target: broker-a, producers: [orders]}
expect:
  - billing.failed == 0
  - orders.failed >= 5
  - orders.routeDropS == null
  - orders.avoidS <= 3.5
