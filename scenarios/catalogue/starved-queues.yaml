# When every broker is isolated, the last-resort pick takes the least bad one.
# Up to 4.9.7 it writes its choice into the producer's cached queue list, over
# whatever was there. The damage outlives the isolation, until the route itself
# changes. 4.9.8 makes a copy instead.
#
#   simrun compare starved-queues --vary client=4.9.7,4.9.8
version: 1
name: starved-queues
description: After one slow moment on all brokers, some queues never get a message again.
duration: 4m
warmup: 2m                    # count only the time after every isolation has ended
cluster:
  server: 4.9.8
  brokers:
    - {name: broker-a, writeQueues: 4}
    - {name: broker-b, writeQueues: 4}
producers:
  - name: orders
    client: 4.9.7
    threads: 4
    load: {pause: 100ms}
    sendLatencyFaultEnable: true
faults:
  - {at: 20s, for: 5s, kind: slow, target: broker-a, latency: 600ms}
  - {at: 20s, for: 5s, kind: slow, target: broker-b, latency: 700ms}
expect:
  - failed == 0
  - hottestQueue >= 24%       # a fair share is 12.5%
