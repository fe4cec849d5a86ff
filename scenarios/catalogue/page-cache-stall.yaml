# The commit-log lock is stuck behind the disk. One request per send thread
# hangs, times out and is stored afterwards. Those behind it are shed after
# 200 ms with TIMEOUT_CLEAN_QUEUE, and after 1 s new ones get REJECTREQUEST at
# once. Both are SYSTEM_BUSY, which clients before 5.3.0 do not retry.
version: 1
name: page-cache-stall
description: broker-a's disk stalls for 8 s, and it answers "broker busy".
duration: 2m
cluster:
  server: 4.9.8
  brokers:
    - {name: broker-a, writeQueues: 4}
    - {name: broker-b, writeQueues: 4}
producers:
  - name: orders
    client: 4.9.8
    threads: 16
    load: {rate: 200}
    sendLatencyFaultEnable: false
faults:
  - {at: 30s, for: 8s, kind: stall, target: broker-a}
expect:
  - failed >= 500             # half of 8 s of sends
  - failedButStored >= 1      # a request that hung in a send thread
  - clearS <= 8
