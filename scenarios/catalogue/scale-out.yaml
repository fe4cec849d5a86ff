# A new broker registers at once, and each producer process finds it at its own
# next poll. It has the topic here. With hasTopic set to false it would never
# see a message, whatever autoCreateTopicEnable says.
version: 1
name: scale-out
description: broker-c joins, and gets its share one route poll later.
duration: 2m
cluster:
  server: 5.3.3
  brokers:
    - {name: broker-a, writeQueues: 4}
    - {name: broker-b, writeQueues: 4}
    - {name: broker-c, writeQueues: 4}
producers:
  - name: orders
    client: 5.3.3
    instances: 8
    load: {rate: 200}
faults:
  - {at: 20s, kind: join, target: broker-c}
expect:
  - failed == 0
  - hottestQueue < 10%        # 12.5% with two brokers, 8.3% with three
