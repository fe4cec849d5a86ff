# DLedger or the controller moves the master to another address within seconds,
# but nothing is pushed to producers. Until they poll they send to the demoted
# master, which on 5.x answers SYSTEM_BUSY. Only 5.3.0 and later retry that.
version: 1
name: master-switch
description: broker-a elects a new master, and producers follow at their next poll.
duration: 2m
cluster:
  server: 5.3.3
  brokers:
    - {name: broker-a, writeQueues: 4, slaves: 2}
    - {name: broker-b, writeQueues: 4, slaves: 2}
producers:
  - {name: old, client: 4.9.8, instances: 4, load: {rate: 50}}
  - {name: new, client: 5.3.3, instances: 4, load: {rate: 50}}
faults:
  - {at: 30s, for: 6s, kind: switchMaster, target: broker-a, election: 6s}
expect:
  - old.failed > 0
  - new.failed == 0
  - clearS <= 30.1
  - rejoinS <= 31
