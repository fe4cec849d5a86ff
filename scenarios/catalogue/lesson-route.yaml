# Lesson 1. The test message comes too late to matter. Send it before the
# launch, with --set producers.smoke-test.start=5s.
version: 1
name: lesson-route
description: A test message and an application race to create a topic.
duration: 2m
cluster:
  server: 4.9.8
  brokers:
    - {name: broker-a, hasTopic: false}
    - {name: broker-b, hasTopic: false}
producers:
  - {name: orders, client: 4.9.8, threads: 8, start: 20s, load: {pause: 200ms}}
  - {name: smoke-test, client: 4.9.8, threads: 1, start: 60s, load: {pause: 1h}}
expect:
  - failed == 0
