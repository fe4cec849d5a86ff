# A timeout does not mean that the message was lost. Here requests arrive and
# are stored, and the producer, hearing nothing within 1 s, sends them again to
# broker-b. No send fails, and consumers see each of those messages twice.
version: 1
name: lost-replies
description: broker-a stores messages but its replies are lost, so retries duplicate.
duration: 2m
cluster:
  server: 5.3.3
  brokers:
    - {name: broker-a, writeQueues: 4}
    - {name: broker-b, writeQueues: 4}
producers:
  - name: orders
    client: 5.3.3
    load: {pause: 100ms}
    sendMsgMaxTimeoutPerRequest: 1000
    sendLatencyFaultEnable: false
faults:
  - {at: 30s, for: 45s, kind: partition, target: broker-a, repliesOnly: true}
expect:
  - failed == 0
  - duplicates >= 50
