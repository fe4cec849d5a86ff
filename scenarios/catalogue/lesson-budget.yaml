# Lesson 3. Freeze the broker instead, with --set faults.0.kind=freeze.
version: 1
name: lesson-budget
description: Retries get round a dead broker, while the budget lasts.
duration: 90s
cluster:
  brokers:
    - {name: broker-a}
    - {name: broker-b}
producers:
  # lesson-table says why there is an overhead.
  - {name: orders, client: 5.3.3, overhead: 2ms, load: {pause: 30ms}}
faults:
  - {at: 20s, for: 30s, kind: kill, target: broker-a}
expect:
  - failed <= 5%
