# By default one attempt may use the whole 3 s budget, so a silent broker leaves
# nothing for a retry. 5.3.3 can cap each attempt. The sends that meet broker-a
# are then slow, and stored twice when it thaws, but none fails.
#
#   simrun compare per-request-timeout --vary sendMsgMaxTimeoutPerRequest=-1,1000
version: 1
name: per-request-timeout
description: A frozen broker fails no send once each attempt has its own timeout.
duration: 2m
cluster:
  server: 5.3.3
  brokers:
    - {name: broker-a, writeQueues: 4}
    - {name: broker-b, writeQueues: 4}
producers:
  - name: orders
    client: 5.3.3
    threads: 4
    load: {pause: 100ms}
    sendMsgMaxTimeoutPerRequest: 1000
    sendLatencyFaultEnable: false
faults:
  - {at: 30s, for: 45s, kind: freeze, target: broker-a}
expect:
  - failed == 0
  - max < 1100ms
  - duplicates >= 50
