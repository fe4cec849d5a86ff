# Lesson 2. Give broker-a more write queues, with
# --set cluster.brokers.broker-a.writeQueues=8.
version: 1
name: lesson-queues
description: One thread takes turns over the write queues, and ignores read queues.
duration: 2m
cluster:
  brokers:
    - {name: broker-a, writeQueues: 4, readQueues: 8}
    - {name: broker-b, writeQueues: 4, readQueues: 4}
producers:
  - {name: orders, threads: 1, load: {pause: 50ms}}
expect:
  - failed == 0
