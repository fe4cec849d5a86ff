# With enableShutdownGracefully the broker leaves the route, and then keeps its
# port open for 30 s, which is one route poll. It answers new clients GO_AWAY.
# They reconnect, hear it again and retry elsewhere. Old clients are served as
# usual until their poll, so even their async sends, which a closed port would
# fail, are safe.
version: 1
name: graceful-shutdown
description: A 5.x broker drains with GO_AWAY before it closes its port.
duration: 3m
cluster:
  server: 5.3.3
  brokers:
    - {name: broker-a, writeQueues: 4, enableShutdownGracefully: true}
    - {name: broker-b, writeQueues: 4}
producers:
  - {name: new, client: 5.3.3, load: {rate: 50}}
  - {name: old, client: 4.7.1, mode: async, load: {rate: 50}}
faults:
  - {at: 30s, for: 90s, kind: stop, target: broker-a}
expect:
  - failed == 0
  - old.firstAttemptFailed == 0
  - routeDropS <= 30.1
