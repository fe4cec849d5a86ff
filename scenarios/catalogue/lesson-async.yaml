# Lesson 7. Send async instead, with --set mode=async.
version: 1
name: lesson-async
description: One of three brokers is killed, and stays in the route until the next poll.
seed: 2                       # no request is under way at the kill
duration: 60s
cluster:
  server: 4.9.8
  brokers:
    - {name: broker-a}
    - {name: broker-b}
    - {name: broker-c}
producers:
  - {name: orders, client: 4.9.2, start: 0s, threads: 3, load: {pause: 100ms}}
faults:
  - {at: 10s, kind: kill, target: broker-a}
expect:
  - routeDropS <= 30
