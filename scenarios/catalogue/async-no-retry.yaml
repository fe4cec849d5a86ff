# Up to 4.9.2 an async send is retried only if its request was written. A
# refused connect goes straight to the callback, whatever
# retryTimesWhenSendAsyncFailed says. 4.9.3 retries that too.
#
#   simrun compare async-no-retry --vary client=4.9.2,4.9.3
version: 1
name: async-no-retry
description: One of three brokers dies, and a third of async sends fail until the next poll.
duration: 2m
cluster:
  server: 4.9.8
  brokers:
    - {name: broker-a, writeQueues: 4}
    - {name: broker-b, writeQueues: 4}
    - {name: broker-c, writeQueues: 4}
producers:
  - name: events
    client: 4.9.2
    mode: async
    start: 0s                 # so it polls at 30 s, 60 s, ...
    load: {rate: 200}
    sendLatencyFaultEnable: false
faults:
  - {at: 40s, kind: kill, target: broker-a}
expect:
  - failed >= 1200            # a third of 20 s of sends is 1333
  - failed <= 1470
  - clearS <= 20.1
